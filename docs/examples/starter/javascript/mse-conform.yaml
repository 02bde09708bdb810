# What a bare `mse-conform run` judges. Each key is one of its options.
role: adapter
command: [node, driver.mjs]
profile: quick # CI runs the default profile, which generates ten times as many cases.
