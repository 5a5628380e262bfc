"""Loads each job's file into a table called data, runs its query, and prints the results: run-sql.py ENGINE JOBS.json

A file is loaded as "text", or "typed" as the engine's own loader or pandas types it. Servers listen only on a private socket.
"""
import contextlib
import csv
import io
import json
import os
import sqlite3
import subprocess
import sys
import tempfile
import time

import pandas as pd

BIN = os.path.join(os.environ["LOGIT_LAB_DATABASES"], "bin")


def frame_of(path, loading):
    if loading == "text":
        return pd.read_csv(path, dtype=str, keep_default_na=False)
    return pd.read_csv(path, keep_default_na=False, na_values=["", "NA"], dtype_backend="numpy_nullable")


def call(*command, script=None):
    done = subprocess.run(command, input=script, capture_output=True, encoding="utf-8")
    if done.returncode != 0:
        raise RuntimeError(done.stderr)
    return done.stdout


def create_table(frame, mark):
    types = {"b": "BOOLEAN", "i": "INTEGER", "f": "DOUBLE PRECISION"}
    columns = (f"{mark}{name.replace(mark, mark * 2)}{mark} {types.get(column.dtype.kind, 'TEXT')}" for name, column in frame.items())
    return f"DROP TABLE IF EXISTS data; CREATE TABLE data ({', '.join(columns)});\n"


@contextlib.contextmanager
def serving(command, ping):
    server = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        while subprocess.run(ping, capture_output=True).returncode != 0:
            if server.poll() is not None:
                raise RuntimeError(f"{command} did not start")
            time.sleep(0.2)
        yield
    finally:
        server.terminate()
        server.wait()


@contextlib.contextmanager
def sqlite(_):
    def run(query, path, loading):
        connection = sqlite3.connect(":memory:")
        frame_of(path, loading).to_sql("data", connection, index=False)
        return pd.read_sql(query, connection)

    yield run


@contextlib.contextmanager
def duckdb(_):
    from duckdb import connect

    def run(query, path, loading):
        connection = connect()
        connection.execute(f"CREATE TABLE data AS FROM read_csv(?, all_varchar = {loading == 'text'})", [path])
        return connection.sql(query).df()

    yield run


@contextlib.contextmanager
def postgresql(folder):
    # PostgreSQL refuses to run as root.
    user = ["unshare", "--user", "--map-user=1000"] if os.getuid() == 0 else []
    call(*user, f"{BIN}/initdb", "--no-sync", "-U", "lab", "-E", "UTF8", "--locale=C", f"{folder}/data")
    client = [f"{BIN}/psql", "-h", folder, "-U", "lab", "-d", "postgres", "-X", "-q", "--csv", "-v", "ON_ERROR_STOP=1"]

    def run(query, path, loading):
        frame = frame_of(path, loading)
        frame.to_csv(f"{folder}/rows.csv", index=False)
        script = f"SET client_encoding = 'UTF8';\n{create_table(frame, chr(34))}\\copy data FROM '{folder}/rows.csv' CSV HEADER\n{query}"
        return pd.read_csv(io.StringIO(call(*client, script=script)), dtype={"predicted": str})

    with serving([*user, f"{BIN}/postgres", "-D", f"{folder}/data", "-k", folder, "-h", "", "-F"], [*client, "-c", "SELECT 1"]):
        yield run


@contextlib.contextmanager
def mysql(folder):
    server = [f"{BIN}/mysqld", "--no-defaults", f"--datadir={folder}/data", *(["--user=root"] if os.getuid() == 0 else [])]
    call(*server, "--initialize-insecure")
    client = [f"{BIN}/mysql", "--no-defaults", f"--socket={folder}/socket", "-u", "root", "--local-infile", "--default-character-set=utf8mb4"]

    def run(query, path, loading):
        frame = frame_of(path, loading)
        rows = frame.astype({name: "Int8" for name, column in frame.items() if column.dtype.kind == "b"})
        rows.to_csv(f"{folder}/rows.csv", index=False, na_rep="NULL")
        load = f"LOAD DATA LOCAL INFILE '{folder}/rows.csv' INTO TABLE data FIELDS TERMINATED BY ',' ENCLOSED BY '\"' ESCAPED BY '' IGNORE 1 LINES;\n"
        printed = call(*client, "--raw", script=f"CREATE DATABASE IF NOT EXISTS lab; USE lab;\n{create_table(frame, '`')}{load}{query}")
        return pd.read_csv(io.StringIO(printed), sep="\t", quoting=csv.QUOTE_NONE, dtype={"predicted": str})

    options = [f"--socket={folder}/socket", "--skip-networking", "--mysqlx=OFF", "--local-infile"]
    with serving([*server, *options], [*client, "-e", "SELECT 1"]):
        yield run


@contextlib.contextmanager
def spark(_):
    from pyspark.sql import SparkSession

    session = SparkSession.builder.getOrCreate()

    def run(query, path, loading):
        session.read.csv(path, header=True, escape='"', inferSchema=loading == "typed").createOrReplaceTempView("data")
        scored = session.sql(query)
        return pd.DataFrame(scored.collect(), columns=scored.columns)

    yield run


def result_of(run, query, data, loading):
    with open(query, encoding="utf-8") as file:
        scored = run(file.read(), data, loading)
    added = list(scored.columns[len(frame_of(data, "text").columns) :])
    return {"added": added, "rows": json.loads(scored.filter(["row", "probability", "predicted", "score"]).to_json(orient="records", double_precision=15))}


results = []
with open(sys.argv[2], encoding="utf-8") as file, tempfile.TemporaryDirectory() as folder, globals()[sys.argv[1]](folder) as run:
    for job in json.load(file):
        try:
            results.append(result_of(run, **job))
        except Exception as error:
            results.append({"error": str(error)[:2000]})
print(json.dumps(results))
