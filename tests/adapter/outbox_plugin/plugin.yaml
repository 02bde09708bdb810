name: outbox-plugin
version: 1.0.0
description: An MSE adapter for Hermes that shares no code with the kit or its reference bridge.
