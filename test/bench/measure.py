"""Runs a command, passing its output on, then prints a last line with its seconds and its peak memory in MB."""
import os
import subprocess
import sys
import time

began = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:]).pid, 0)
print(f"\n{time.perf_counter() - began} {usage.ru_maxrss / (2**20 if sys.platform == 'darwin' else 2**10)}")
sys.exit(os.waitstatus_to_exitcode(status))
