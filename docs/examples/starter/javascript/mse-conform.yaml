# What a bare `mse-conform run` judges. Each key is one of its options.
role: adapter
command: [node, driver.mjs]
