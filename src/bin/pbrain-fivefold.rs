//! The engine, speaking the Gomocup protocol.

fn main() -> anyhow::Result<()> {
    fivefold::programs::brain()
}
