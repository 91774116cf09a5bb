"""Times every command as a whole process, beside json-schema-for-humans. Needs Linux or macOS, and git."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import reduce
from operator import getitem
from pathlib import Path
from statistics import median
from urllib.request import ProxyHandler, build_opener

import click

from .catalogs import write, write_catalog
from .repositories import write_events, write_standard

DOCGEN = str(Path(sys.executable).with_name("docgen"))
PEER = Path(sys.prefix, "peer/bin/generate-schema-doc")
PEER_PACKAGE = "json-schema-for-humans==1.5.1"
CATALOGS = {"5": (5, None), "1500": (1500, None), "15000": (15000, None), "large": (1, 10_000)}
REPOSITORIES = {
    "events": (write_events, "events/*/*.json", "events/event0/1.9.0.json", "event0"),
    "standard": (write_standard, "schema/*.json", "schema/bill-1.5.schema.json", "bill"),
}
"""What writes each, its schemas, and the schema and the id of one contract."""
SCHEMA, VALUE = "schemas/port0/c0.v1.json", "schemas/fixtures/port0.c0/valid/all.json"
IN_PYTHON = f"import docgen, json; assert docgen.load('schemas').validate('port0.c0', json.load(open('{VALUE}'))).valid"


def measure(command, runs, before=lambda: None):
    """The median of the seconds, and the peak memory of the largest process."""
    seconds, peak = [], 0
    for _ in range(runs):
        before()
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds.append(time.perf_counter() - start)
        peak = max(peak, usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10))
        if status:
            sys.exit(f"failed: {' '.join(map(str, command))}")
    return median(seconds), peak


def put(file, pointer, new):
    value = json.loads(Path(file).read_bytes())
    reduce(getitem, pointer[:-1], value)[pointer[-1]] = new
    write(Path(file), value)


def preview(runs, schema, contract):
    start = time.time()
    process = subprocess.Popen([DOCGEN, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True)
    address = re.search(r"http://\S+", process.stdout.readline())[0] + f"contracts/{contract}.html"

    def until_shown(words, start):
        while words.encode() not in build_opener(ProxyHandler({})).open(address).read(20_000):
            if time.time() - start > 120:
                sys.exit(f"the preview never showed {words}")
            time.sleep(0.01)
        return time.time() - start

    try:
        first, edits = until_shown(contract, start), []
        for number in range(runs):
            aside(put, schema, ["title"], f"Edition {number}")
            edits.append(until_shown(f"Edition {number}", os.stat(schema).st_mtime))
    finally:
        process.terminate()
    peak = os.wait4(process.pid, 0)[2].ru_maxrss >> (20 if sys.platform == "darwin" else 10)
    return {"serve, to the first page": (first, peak), "serve, edit to page": (median(edits), peak)}


def builds(runs, peer_schemas):
    # Each cold run gets a new folder: a disk is slow to make files where it has just deleted some.
    spare = (f"built-{number}" for number in range(runs))
    found = {
        "build, cold": measure(
            [DOCGEN, "build"], runs, lambda: os.path.exists("site") and os.rename("site", next(spare))
        )
    }
    if peer_schemas:
        os.mkdir("peer")
        found["json-schema-for-humans"] = measure(
            [PEER, "--config", "template_name=js_offline", peer_schemas, "peer"], runs
        )
    found["build, nothing changed"] = measure([DOCGEN, "build"], runs)
    found["check"] = measure([DOCGEN, "check"], runs)
    return found


def commit():
    git = ["git", "-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid", "-c", "gc.auto=0"]
    for step in ("init -q", "add --all", "commit -qm base"):
        subprocess.run([*git, *step.split()], check=True)


def time_repository(name, runs, with_peer):
    """In the current folder, which is empty."""
    write_repository, schemas, schema, contract = REPOSITORIES[name]
    aside(write_repository, Path())
    found = {"init": measure([DOCGEN, "init"], runs, lambda: Path("docgen.toml").unlink(missing_ok=True))}
    commit()
    found |= builds(runs, with_peer and schemas)
    found["check --against, no change"] = measure([DOCGEN, "check", "--against", "HEAD"], runs)
    return found | preview(runs, schema, contract)


def time_catalog(name, runs, with_peer):
    """In the current folder, which is empty."""
    aside(write_catalog, Path(), *CATALOGS[name])
    commit()
    found = builds(runs, with_peer and "schemas/*/*.v1.json")
    aside(put, SCHEMA, ["properties", "added"], {"type": "string"})
    aside(put, "schemas/catalog.json", ["contracts", 0, "version"], "1.2.0")
    measure([DOCGEN, "build"], 1)
    found["check --against, one change"] = measure([DOCGEN, "check", "--against", "HEAD"], runs)
    found["diff, one change"] = measure([DOCGEN, "diff", "HEAD", "schemas"], runs)
    found["validate"] = measure([DOCGEN, "validate", "port0.c0", VALUE], runs)
    found["docgen.load and one validation"] = measure([sys.executable, "-c", IN_PYTHON], runs)
    return found | preview(runs, SCHEMA, "port0.c0") | {"--help": measure([DOCGEN, "--help"], runs)}


def aside(function, *arguments):
    """In a process of its own, to keep this one small: a child's peak memory counts what it inherits."""
    with ProcessPoolExecutor(1) as pool:
        pool.submit(function, *arguments).result()


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice([*CATALOGS, *REPOSITORIES]))
@click.option("--runs", default=3, show_default=True, help="Of each command; 15,000 contracts get one.")
@click.option("--peer/--no-peer", default=True, help="Install and time json-schema-for-humans too.")
def main(names, runs, peer):
    if peer and not PEER.exists():
        subprocess.run([sys.executable, "-m", "venv", PEER.parent.parent], check=True)
        subprocess.run([PEER.with_name("pip"), "install", "--quiet", PEER_PACKAGE], check=True)
    catalogs, repositories, home = {}, {}, os.getcwd()
    with tempfile.TemporaryDirectory() as work:
        for name in names or [*CATALOGS, *REPOSITORIES]:
            click.echo(f"Timing {name} ...", err=True)
            os.mkdir(Path(work, name))
            os.chdir(Path(work, name))
            if name in CATALOGS:
                catalogs[name] = time_catalog(name, 1 if name == "15000" else runs, peer)
            else:
                repositories[name] = time_repository(name, runs, peer)
        os.chdir(home)
    for results in filter(None, (catalogs, repositories)):
        print_table(results)


def print_table(results):
    click.echo(f"\n| Command | {' | '.join(results)} |\n{'| --- ' * (len(results) + 1)}|")
    for row in next(iter(results.values())):
        click.echo(f"| {row} | " + " | ".join("{:.2f} s, {} MB".format(*each[row]) for each in results.values()) + " |")


if __name__ == "__main__":
    main()
