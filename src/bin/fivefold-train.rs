//! Self-play and training.

fn main() -> anyhow::Result<()> {
    fivefold::programs::train()
}
