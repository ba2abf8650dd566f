"""Builds the wheel with maturin, after putting the two programs and the licences where it looks.

Maturin itself packs either a module or programs, and this wheel has both.
"""

import argparse
import json
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import maturin

Settings = Mapping[str, Any] | None

ROOT = Path("..")
STAGE = Path("build")


class UnsupportedOperation(Exception):
    """The name by which a backend declines to make a source distribution."""


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> str:
    raise UnsupportedOperation("the source is the whole repository: build a wheel from it")


def build_wheel(wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None) -> str:
    with staged(config_settings):
        return maturin.build_wheel(wheel_directory, config_settings)


def build_editable(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    with staged(config_settings):
        return maturin.build_editable(wheel_directory, config_settings)


@contextmanager
def staged(settings: Settings) -> Iterator[None]:
    artifacts = build_programs(settings)
    scripts = STAGE / "data" / "scripts"
    scripts.mkdir(parents=True, exist_ok=True)
    try:
        for artifact in artifacts:
            if artifact["executable"]:
                shutil.copy(artifact["executable"], scripts)
        for licence in ROOT.glob("LICENSE-*"):
            shutil.copy(licence, STAGE)
        (STAGE / "LICENSE-DEPENDENCIES").write_bytes(notices())
        yield
    finally:
        shutil.rmtree(STAGE)


def build_programs(settings: Settings) -> list[dict[str, Any]]:
    """Runs Cargo with maturin's settings, and returns what it says of each crate."""
    if not shutil.which("cargo"):
        raise SystemExit("Building Fivefold needs Rust (https://rustup.rs). A wheel from a release does not.")
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("--profile", default="release")
    repeatable = ["config", "features", "target"]
    for name in repeatable:
        parser.add_argument(f"--{name}", action="append", default=[])
    options, _ = parser.parse_known_args(maturin.get_maturin_pep517_args(settings))

    # With the whole workspace the features are those of the module, so that the two share their crates.
    command = ["cargo", "build", "--locked", "--workspace", "--bin=fivefold", "--bin=pbrain-fivefold"]
    command += [f"--profile={options.profile}", "--message-format=json-render-diagnostics"]
    for name in repeatable:
        command += [f"--{name}={value}" for value in getattr(options, name)]
    output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    messages = [json.loads(line) for line in output.splitlines()]
    return [message for message in messages if message["reason"] == "compiler-artifact"]


def notices() -> bytes:
    """The licences of the crates that the wheel contains, which ask for a notice."""
    command = ["cargo", "tree", "--locked", "--edges=normal,no-proc-macro", "--prefix=none"]
    tree = subprocess.run(command, stdout=subprocess.PIPE, check=True, encoding="utf-8").stdout
    command = ["cargo", "metadata", "--locked", "--format-version=1", "--filter-platform=host-tuple"]
    metadata = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    contained = {tuple(line.split()[:2]) for line in tree.splitlines()}
    text = b""
    for crate in metadata["packages"]:
        if crate["source"] and (crate["name"], "v" + crate["version"]) in contained:
            text += f"\n======== {crate['name']}-{crate['version']} ========\n\n".encode()
            for licence in sorted(Path(crate["manifest_path"]).parent.glob("[Ll][Ii][Cc][Ee][Nn][Ss][Ee]*")):
                if licence.is_file():
                    text += licence.read_bytes()
    return text
