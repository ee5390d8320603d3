"""The checks that need an environment of their own. `.ci/run` installs their tools, and runs them.

`lint` runs on any system, and the others on Linux for x86-64.
"""

import os
import re
import shlex
import shutil
import tarfile
import tempfile
import zipfile
from pathlib import Path

import nox

nox.needs_version = ">=2025.2"
nox.options.default_venv_backend = "uv|virtualenv"
nox.options.sessions = ["lint"]

ROOT = Path(__file__).parent
PROJECT = nox.project.load_toml(ROOT / "pyproject.toml")
BUILD_TOOLS = [*PROJECT["build-system"]["requires"], "cmake", "ninja"]
WHEELS = PROJECT["tool"]["cibuildwheel"]
CORE = "from coinsolve import _core"
HOOKS = "--config-settings=cmake.define.COINSOLVE_HOOKS=ON"
TEST_NEEDS = ["-r", "pyproject.toml", "--extra=test"]
# These C++ tests use one thread, and would take many minutes under QEMU or ThreadSanitizer.
NOT_EXHAUSTIVE = "--test-case-exclude=*every*,*plain builder*,*any failed*,duplicate pruning*"


@nox.session
def lint(session):
    """Formatting, lint and types."""
    session.install("-r", ".ci/linters.txt", *PROJECT["project"]["dependencies"])
    session.run("ruff", "check", ".")
    session.run("ruff", "format", "--check", ".")
    session.run("mypy")
    sources = [*Path("native").rglob("*.*"), *Path("tests/native").rglob("*.*")]
    session.run("clang-format", "--dry-run", "--Werror", *sources, log=False)


@nox.session(venv_backend="micromamba")
def workflows(session):
    """actionlint on GitHub's workflows."""
    session.conda_install("actionlint")
    session.run("actionlint", *Path(".github/workflows").glob("*.yml"))


# Packages and other Pythons


@nox.session(python="3.15", venv_backend="micromamba")
def wheel(session):
    """A wheel for the newest Python, built, repaired and tested as the workflow does it. It also
    runs on a processor without AVX2."""
    folder = empty_folder(session)
    install(session, "auditwheel", "patchelf", *TEST_NEEDS)
    sdist = make_sdist(session, folder)
    check_description(session, sdist)
    pip(session, "wheel", sdist, "--wheel-dir", folder / "built")
    session.run("auditwheel", "repair", "--wheel-dir", folder, *folder.glob("built/*.whl"))
    (repaired,) = folder.glob("*.whl")
    check_notices(session, repaired)
    pip(session, "install", "--force-reinstall", repaired)
    expect(session, "False", "python", "-c", f"{CORE}; print(hasattr(_core, 'testing'))")

    tested = unpack_test_sources(sdist, folder)
    session.chdir(tested)
    session.env["PYTEST_ADDOPTS"] = "-m 'not slow'"
    for command in WHEELS["test-command"]:
        session.run(*shlex.split(command))
    pip(session, "install", "--no-build-isolation", tested / "examples/capi")
    session.run("python", "examples/capi/time_look_ups.py")

    session.env["OPENBLAS_CORETYPE"] = "Nehalem"  # in case the environment names a later one
    without_avx2 = ["qemu-x86_64", "-cpu", "Nehalem", Path(session.bin, "python")]
    expect(session, "False", *without_avx2, "-c", f"{CORE}; print(_core.has_fast_instructions)")
    main_job(session, without_avx2)


@nox.session(python="3.10", venv_backend="micromamba")
def oldest(session):
    """The oldest Python and NumPy, from the sdist, built by clang."""
    session.env.update(CC="clang-19", CXX="clang++-19")
    session.env["CXXFLAGS"] = "-Wno-deprecated-declarations"  # within libstdc++ 12's stable_sort
    install(session, "numpy==1.24.*", *TEST_NEEDS)
    pip(session, "install", "--force-reinstall", HOOKS, make_sdist(session, empty_folder(session)))
    pytest(session, ["python"], "-m", "not slow")


@nox.session(python="3.14", venv_backend="micromamba", venv_params=["python-freethreading"])
def free_threaded(session):
    """Python without the GIL, and the last commit installed from a git URL."""
    install(session, *TEST_NEEDS)
    pip(session, "install", "--force-reinstall", HOOKS, f"git+{ROOT.as_uri()}")
    main_job(session, ["python"])
    session.env["PYTHON_GIL"] = "0"  # or any library that the tests import could turn it on
    pytest(
        session, ["python"], "-m", "threaded or not slow", "-k", "threaded or host or checkpoint"
    )


# Sanitizers and other compilers


@nox.session
def address(session):
    """The C++ and Python tests under AddressSanitizer and UndefinedBehaviorSanitizer."""
    # The folders that are left out start many processes, and reach nothing more of the engine.
    selection = [
        "-m",
        "not slow and not unsanitized",
        "--ignore=tests/jobs",
        "--ignore=tests/project",
    ]
    run_sanitized(session, "address,undefined", "libasan.so", selection)


@nox.session
def threads(session):
    """The threaded C++ and Python tests under ThreadSanitizer."""
    run_sanitized(session, "thread", "libtsan.so", ["-m", "threaded"], NOT_EXHAUSTIVE)


@nox.session
def msvc(session):
    """The C++ tests on the code that is meant for MSVC, built by clang with libc++. It also
    checks that clang-cl gets the fast path."""
    clang_cl = "clang-19 --driver-mode=cl /std:c++20 /O2 /W3 /WX /Inative /c /clang:-S /clang:-o-"
    assembly = session.run(*clang_cl.split(), ".ci/clang-cl.cpp", silent=True, external=True)
    if missing := {"popcnt", "prefetcht0", "xgetbv"} - set(assembly.split()):
        session.error(f"clang-cl does not emit {missing}")

    flags = "-O1 -stdlib=libc++ -fms-extensions -DCOINSOLVE_AS_MSVC"
    folder = build(session, "clang-19", "clang++-19", CMAKE_CXX_FLAGS=flags)
    engine_tests(session, folder / "engine_tests")


@nox.session
def macos(session):
    """Compiles the engine and the bindings for macOS on Arm, with this Python's headers."""
    session.install("ziglang==0.17.1", "pybind11")
    folder = Path(session.create_tmp()).resolve()
    session.env.update(ZIG_GLOBAL_CACHE_DIR=str(folder), ZIG_LOCAL_CACHE_DIR=str(folder))
    includes = session.run("pybind11-config", "--includes", silent=True).replace("-I", "-isystem")
    flags = "-target aarch64-macos.13.3 -std=c++20 -Wall -Wextra -Werror -g0 -fno-sanitize=all"
    command = ["python", "-m", "ziglang", "c++", *flags.split(), *shlex.split(includes), "-Inative"]
    for source in Path("native").rglob("*.cpp"):
        output = ['-DCOINSOLVE_COMPILER="zig"', "-DCOINSOLVE_HOOKS", "-o", folder / "last.o"]
        session.run(*command, *output, "-c", source, log=False)


# Emulators


@nox.session
def arm(session):
    """The C++ and Python tests on Linux for Arm, under QEMU."""
    prefix = foreign_python(session, "linux-aarch64")
    packages = prefix / "lib/python3.14/site-packages"
    # These are the tools that test the wheel for musl, so they must be enough.
    (musl,) = [each for each in WHEELS["overrides"] if "musl" in each["select"]]
    install_foreign(session, packages, "aarch64-manylinux_2_28", *musl["test-requires"])
    folder = build(
        session,
        "aarch64-linux-gnu-gcc",
        "aarch64-linux-gnu-g++",
        packages,
        CMAKE_SYSTEM_NAME="Linux",
        CMAKE_SYSTEM_PROCESSOR="aarch64",
        Python_INCLUDE_DIR=prefix / "include/python3.14",
        PYTHON_MODULE_EXTENSION=".so",
    )
    session.env["QEMU_LD_PREFIX"] = "/usr/aarch64-linux-gnu"
    engine_tests(session, "qemu-aarch64", folder / "engine_tests", NOT_EXHAUSTIVE)

    python = prefix / "bin/emulated"  # its own `sys.executable`, so that tests can start it again
    python.write_text(f'#!/bin/sh\nexec qemu-aarch64 -0 "$0" "{prefix}/bin/python" "$@"\n')
    python.chmod(0o755)
    main_job(session, [python])
    # The rest is portable Python, and QEMU is slow.
    selection = ["-k", "test_solve or bulk", "-m", "not (slow or unsanitized or compiles)"]
    pytest(session, [python], "tests/change", "tests/fight", *selection)


@nox.session
def windows(session):
    """The C++ and Python tests on Windows, built by mingw-w64, under Wine."""
    prefix = foreign_python(session, "win-64")
    packages = prefix / "Lib/site-packages"
    install_foreign(session, packages, "x86_64-pc-windows-msvc", "--extra=test")
    folder = build(
        session,
        "x86_64-w64-mingw32-gcc-posix",
        "x86_64-w64-mingw32-g++-posix",
        packages,
        CMAKE_SYSTEM_NAME="Windows",
        CMAKE_EXE_LINKER_FLAGS="-static",
        CMAKE_MODULE_LINKER_FLAGS="-static",
        Python_INCLUDE_DIR=prefix / "include",
        Python_LIBRARY=prefix / "libs/python314.lib",
        PYTHON_MODULE_EXTENSION=".pyd",
    )
    # Wine 8 lacks parts of WMI and of the C library, and all of CopyFile2. Without the last
    # override, it would offer to download .NET and a browser.
    (prefix / "DLLs/_wmi.pyd").unlink(missing_ok=True)
    (packages / "sitecustomize.py").write_text("import _winapi\ndel _winapi.CopyFile2\n")
    session.env["WINEDLLOVERRIDES"] = "ucrtbase=n,b;mscoree,mshtml="
    session.env.update(WINEPREFIX=str(folder / "wine"), WINEDEBUG="-all", LC_ALL="C.UTF-8")
    python = ["wine", prefix / "python.exe"]
    try:
        session.run("wine", "winecfg", "-v", "win10", external=True)
        engine_tests(session, "wine", folder / "engine_tests.exe")
        main_job(session, python)
        # What meets the system, or passes arrays. The C++ tests have covered the searches.
        topics = "cli or files or host or jobs or bulk or cache or checkpoint"
        pytest(session, python, "-m", "not slow and not compiles", "-k", topics)
    finally:
        session.run("wineserver", "--kill", external=True, success_codes=[0, 1])


# Steps


def expect(session, pattern, *command):
    """The output comes through a pipe, as Python under Wine cannot write straight to a log."""
    output = session.run(*command, silent=True, external=True)
    print(output)
    if not re.search(pattern, output):
        session.error(f"the output lacks {pattern!r}")


def main_job(session, python):
    coinsolve = [*python, "-m", "coinsolve"]
    expect(session, "34,650 shuffles, 0 unsolvable", *coinsolve, "change", "census")
    expect(session, "seat 1 wins in 49 plies", *coinsolve, "fight", "solve")
    expect(session, "^$", *python, "-c", "import coinsolve.capi")


def engine_tests(session, *command):
    expect(session, r"test cases:.*\| +[1-9]\d* passed \| +0 failed", *command)


def pytest(session, python, *arguments):
    session.env["COINSOLVE_REQUIRE_HOOKS"] = "1"
    flags = ["-q", "-p", "no:cacheprovider", *arguments, *session.posargs]
    expect(session, r"\d+ passed", *python, "-m", "pytest", *flags)


def install(session, *arguments):
    session.run("uv", "pip", "install", "-q", *arguments, external=True)


def pip(session, command, *arguments):
    """Builds the package as a user would, and never takes a wheel from an earlier build."""
    session.env["CCACHE_BASEDIR"] = tempfile.gettempdir()  # where pip unpacks the source
    session.run("python", "-m", "pip", command, "-q", "--no-deps", "--no-cache-dir", *arguments)


def empty_folder(session):
    folder = Path(session.virtualenv.location, "work")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    return folder


def make_sdist(session, folder):
    install(session, "build")
    session.run("python", "-m", "build", "-q", "--installer=uv", "--sdist", "--outdir", folder)
    return next(folder.glob("*.tar.gz"))


def check_description(session, sdist):
    with tarfile.open(sdist) as archive:
        text = archive.extractfile(sdist.name.replace(".tar.gz", "/PKG-INFO")).read().decode()
    if "# coinsolve" not in text:
        session.error("the package has no description")
    if relative := re.findall(r"\]\([^):]*\)|<img", text):
        session.error(f"these would break on a package index: {relative}")


def check_notices(session, wheel):
    with zipfile.ZipFile(wheel) as archive:
        notices = {Path(name).name for name in archive.namelist() if "/licenses/" in name}
    if missing := {"LICENSE", "LICENSE-pybind11"} - notices:
        session.error(f"the wheel lacks {missing}")


def unpack_test_sources(sdist, folder):
    with tarfile.open(sdist) as archive:
        archive.extractall(folder, filter="data")
    tested = folder / "tested"
    tested.mkdir()
    for name in WHEELS["test-sources"]:
        (folder / sdist.name.removesuffix(".tar.gz") / name).rename(tested / name)
    return tested


def foreign_python(session, platform):
    # Any nearer, and it would take the session's environment for its own.
    prefix = Path(session.virtualenv.location, "foreign", platform)
    if not prefix.exists():
        create = ["micromamba", "create", "-qy", "-c", "conda-forge", "--platform", platform]
        session.run(*create, "--prefix", prefix, "python=3.14", external=True)
    return prefix


def install_foreign(session, packages, platform, *more):
    target = ["--target", packages, "--python-platform", platform, "--python-version=3.14"]
    install(session, *target, "--only-binary=:all:", "-r", "pyproject.toml", *more)


def build(session, cc, cxx, packages=None, **defines):
    """Builds the C++ tests. Given a folder of packages, it installs coinsolve there too, from the
    same build of the engine."""
    session.install(*BUILD_TOOLS)
    folder = Path(session.virtualenv.location, "build")
    if not folder.exists():  # A cross compiler must see no other header of this system.
        shutil.copytree("/usr/include/doctest", folder / "include/doctest")
    defines = {
        "CMAKE_C_COMPILER": cc,
        "CMAKE_CXX_COMPILER": cxx,
        "CMAKE_CXX_COMPILER_LAUNCHER": "",
        "CMAKE_CXX_FLAGS": "-O1",
        "CMAKE_PREFIX_PATH": site_packages(session),
        "CMAKE_MODULE_PATH": site_packages(session) / "cython_cmake/cmake",
        "COINSOLVE_TESTS": True,
        "COINSOLVE_HOOKS": True,
        "COINSOLVE_MODULES": bool(packages),
        "COINSOLVE_WERROR": True,
        "DOCTEST_INCLUDE_DIR": folder / "include",
        "PYBIND11_USE_CROSSCOMPILING": True,
        "PYTHON_IS_DEBUG": False,
        "PYTHON_MODULE_DEBUG_POSTFIX": "",
    } | defines
    flags = [f"-D{name}={value}" for name, value in defines.items()]
    session.run("cmake", "-B", folder, "-GNinja", "--log-level=WARNING", *flags)
    session.run("cmake", "--build", folder, "--", "--quiet", "-k0")
    if packages:
        shutil.rmtree(packages / "coinsolve", ignore_errors=True)
        unbuilt = shutil.ignore_patterns("*.so", "__pycache__")
        shutil.copytree("src/coinsolve", packages / "coinsolve", ignore=unbuilt)
        session.run("cmake", "--install", folder, "--prefix", packages)
    return folder


def site_packages(session):
    return next(Path(session.virtualenv.location).glob("lib/python*/site-packages"))


def run_sanitized(session, sanitizers, library, selection, *engine_flags):
    install(session, *TEST_NEEDS)
    packages = site_packages(session)
    defines = {"COINSOLVE_SANITIZE": sanitizers, "CMAKE_CXX_FLAGS": "-O1 -g1"}
    folder = build(session, "gcc", "g++", packages, **defines)
    session.env.update(TSAN_OPTIONS="halt_on_error=1", OPENBLAS_NUM_THREADS="1")
    fixed_addresses = ["setarch", "-R"]  # which ThreadSanitizer needs on newer kernels
    engine_tests(session, *fixed_addresses, folder / "engine_tests", *engine_flags)

    # Python has no sanitizer of its own, so the library goes in first.
    preload = [
        session.run("g++", f"-print-file-name={name}", silent=True, external=True).strip()
        for name in (library, "libstdc++.so")
    ]
    settings = ["env", f"LD_PRELOAD={os.pathsep.join(preload)}", "ASAN_OPTIONS=detect_leaks=0"]
    pytest(session, [*fixed_addresses, *settings, "python"], "--capture=sys", *selection)
