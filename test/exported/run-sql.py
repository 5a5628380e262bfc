"""Loads data.csv into a table called data, runs an exported query on it, and prints the scores: run-sql.py DATABASE FILE"""
import sqlite3
import sys

import duckdb
import pandas as pd

database, query = sys.argv[1], open(sys.argv[2], encoding="utf-8").read()
data = pd.read_csv("data.csv")
if database == "sqlite":
    connection = sqlite3.connect(":memory:")
    data.to_sql("data", connection, index=False)
    scored = pd.read_sql(query, connection)
else:
    scored = duckdb.sql(query).df()
print(scored.sort_values("row")[["row", "probability", "predicted"]].to_csv(index=False))
