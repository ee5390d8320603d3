from bench.cases import names_in
from coinsolve import _core


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run every case, not just the quick set")
    parser.addoption("--threads", type=int, default=1, help="threads for each search")


def pytest_generate_tests(metafunc):
    if "name" in metafunc.fixturenames:
        metafunc.parametrize(
            "name", names_in("all" if metafunc.config.getoption("all") else "quick")
        )


def pytest_benchmark_update_machine_info(config, machine_info):
    machine_info["coinsolve_compiler"] = _core.compiler
    machine_info["coinsolve_threads"] = config.getoption("threads")


def pytest_terminal_summary(terminalreporter):
    terminalreporter.section("work and memory")
    for report in terminalreporter.getreports("passed"):
        for name, (nodes, seconds, memory) in report.user_properties:
            terminalreporter.write_line(
                f"{name:26}{1e3 * seconds:10.2f} ms{nodes:14,} nodes"
                f"{nodes / seconds / 1e6:9.1f} M/s{memory / 2**20:8.1f} MiB"
            )
