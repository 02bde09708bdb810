# What a bare `mse-conform run` judges. Each key is one of its options.
role: memory-port
python: memory_port.py:Subject
profile: quick
