"""Writes one table as pyarrow does, with every kind of column and each compression, and as CSV: typed.py"""
import datetime as dt
import decimal

import pyarrow as pa
import pyarrow.parquet as pq

rows = range(3000)
gaps = lambda values: [None if at % 11 == 3 else value for at, value in enumerate(values)]
moments = [dt.datetime(1965, 1, 1) + dt.timedelta(hours=97 * at, seconds=at) for at in rows]
columns = {
    "cents": (gaps(decimal.Decimal(at * 37 - 5000) / 100 for at in rows), pa.decimal128(9, 2)),
    "wide": ([decimal.Decimal(at) / 8 for at in rows], pa.decimal128(38, 18)),
    "key": ([decimal.Decimal(10**20 + at) for at in rows], pa.decimal128(38, 0)),
    "id": (gaps(2**63 - 1 - at for at in rows), pa.int64()),
    "hash": ([2**64 - 1 - at for at in rows], pa.uint64()),
    "count": ([2**32 - 1 - at for at in rows], pa.uint32()),
    "small": (gaps(at % 200 - 100 for at in rows), pa.int8()),
    "half": ([at / 4 for at in rows], pa.float32()),
    "member": (gaps(at % 3 == 0 for at in rows), pa.bool_()),
    "town": (gaps(["Köln", "南京", "Oslo"][at % 3] for at in rows), pa.dictionary(pa.int8(), pa.string())),
    "day": (gaps(moment.date() for moment in moments), pa.date32()),
    "nanos": (moments, pa.timestamp("ns")),
    "zoned": (moments, pa.timestamp("ms", "Asia/Shanghai")),
    "clock": ([moment.time() for moment in moments], pa.time64("us")),
    "nothing": ([None for _ in rows], pa.null()),
}
nested = {"list": [[at, 1] for at in rows], "record": [{"a": at, "b": "x"} for at in rows]}
table = pa.table({**nested, **{name: pa.array(values, kind) for name, (values, kind) in columns.items()}})
for codec in ["none", "snappy", "gzip", "brotli", "zstd", "lz4"]:
    pq.write_table(table, f"{codec}.parquet", compression=codec, row_group_size=1100, data_page_size=2000, write_batch_size=100)
pq.write_table(table, "v2.parquet", data_page_version="2.0", use_dictionary=False, store_decimal_as_integer=True, use_deprecated_int96_timestamps=True)

text = lambda value: "" if value is None else str(value).upper() if isinstance(value, bool) else str(value)
with open("same.csv", "w", encoding="utf-8") as file:
    for cells in [columns, *zip(*(values for values, _ in columns.values()))]:
        print(",".join(map(text, cells)), file=file)
