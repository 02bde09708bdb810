version: 1
title: Hermes
release: "0.19.0"
metavar: PLUGIN_DIR
help: An unedited Hermes plugin.
command: hermes
package: hermes-agent==0.19.0
home_variable: HERMES_HOME
variable_prefix: HERMES_
facts: {}
