name: mse-broken
version: 1.0.0
description: Wrong on purpose.
