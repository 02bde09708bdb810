version: 1
title: DSH
release: "0.2.1"
metavar: CHECKOUT
help: A checkout with a DSH bridge.
command: dsh
package: deepseek-harness-runtime-bin==0.2.1rc2
home_variable: DSH_HOME
variable_prefix: DSH_
facts: {}
