import runpy
from pathlib import Path

from setuptools import find_packages, setup
from setuptools.command.sdist import sdist

ROOT = Path(__file__).parent
PACKAGE = ROOT / "gameroom"
ABOUT = runpy.run_path(str(PACKAGE / "__init__.py"))
PLUGINS = runpy.run_path(str(PACKAGE / "games.py"))["GAMES"]
PLAY = ["miniircd>=2.3", "prompt_toolkit>=3.0.29"]
DEV = [
    "babel>=2.17",
    "build",
    "hypothesis",
    "mypy",
    "numpy",
    "pip>=22.3",
    "playwright",
    "pytest",
    "pytest-xdist>=3.2",
    "ruff~=0.17.8",  # Its formatting changes between minor releases.
]


class SdistWithoutTests(sdist):
    """Setuptools adds `tests/test*.py`, which cannot run without the rest of a clone."""

    def make_release_tree(self, base_dir, files):
        kept = [name for name in files if Path(name).parts[0] != "tests"]
        super().make_release_tree(base_dir, kept)


setup(
    name="limnoria-gameroom",
    version=ABOUT["__version__"],
    description="Undercut and Leviathan: two-player games for Limnoria IRC bots",
    long_description=(ROOT / "README.md").read_text(encoding="utf-8"),
    long_description_content_type="text/markdown",
    author=ABOUT["__author__"],
    license="BSD-3-Clause",
    license_files=["LICENSE"],
    classifiers=[
        "Environment :: Plugins",
        "Programming Language :: Python :: 3",
        "Topic :: Communications :: Chat :: Internet Relay Chat",
        "Topic :: Games/Entertainment :: Turn Based Strategy",
    ],
    python_requires=">=3.9",
    install_requires=["limnoria>=2023.1.28"],
    extras_require={"play": PLAY, "dev": PLAY + DEV},
    packages=find_packages(include=[f"{name}*" for name in ("gameroom", *PLUGINS)]),
    package_data={"": ["py.typed", "README.md", "**/*.css", "**/*.po", "**/*.pot", "**/*.xz"]},
    cmdclass={"sdist": SdistWithoutTests},
    entry_points={
        "console_scripts": ["gameroom = gameroom.cli.main:main"],
        "limnoria.plugins": [f"{name} = {name}" for name in PLUGINS],
    },
)
