"""A service in the form of a DSH plugin, on a stand-in for cordis."""

import shutil

import pytest

from mse_conform.attach.target import Target
from mse_conform.runner.case import Case
from mse_conform.runner.trouble import Trouble
from mse_conform.suites import suite_for

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
SUITE = suite_for("evolution")

CORDIS = """
export class Context {
  services = {};
  provide(name, value) { this.services[name] = value }
  get(name) { return this.services[name] }
  async plugin(plugin, config) { plugin.apply(this, config) }
  on(event, listener) { this.services[event] = listener }
  emit(event, payload) { this.services[event](payload) }
}
"""
PLUGIN = """
export const inject = ['assistantPolicy', 'assistantEvaluation'];
export function apply(ctx) {
  ctx.provide('assistantEvolution', {
    health: () => Object.fromEntries(HEALTH.map((name) => [name, 0])),
    listRules: () => [], reconcileProposals: () => [], reconcileApplicationPresentations: () => 0,
    propose(agent, { mutation }) {
      const resource = { kind: 'evolution', id: 'proposals' };
      const { effect } = ctx.get('assistantPolicy').authorizeAgent(agent, 'propose', resource);
      throw Object.assign(new Error(`${effect} ${mutation.op} ${mutation.input.situation}`), { code: 'invalid-input' });
    },
  });
  const output = { render: () => [{ text: 'shown' }] };
  const tool = (name, execute) => ctx.get('tools').register({ name, execute, output });
  tool('evolution_review', () => ({ candidates: [], activeRules: [] }));
  tool('evolution_propose', () => { throw new THROWN('no candidate') });
  ctx.on('agent/session-start', ({ agent }) => agent.inject({ content: [{ text: agent.session.header.cwd }] }));
}
"""


@pytest.fixture
def play(tmp_path):
    cordis = tmp_path / "node_modules/@deepseek-ai/cordis"
    cordis.mkdir(parents=True)
    (cordis / "package.json").write_text('{"type": "module"}')
    (cordis / "index.js").write_text(CORDIS)

    def run(thrown, *steps):
        health = str(SUITE.spec.schemas.get("health")["required"])
        (tmp_path / "plugin.mjs").write_text(PLUGIN.replace("THROWN", thrown).replace("HEALTH", health))
        subject = SUITE.attachers["node"](SUITE, Target("node", (str(tmp_path / "plugin.mjs"),)))
        try:
            subject.greet()
            return subject.play(Case("mine", steps, {"without": ["delivery"]}))
        finally:
            subject.close()

    return run


def test_a_plugin_gets_the_hosts_shapes_and_its_tool_may_refuse_without_a_code(play):
    trace = play("Error", {"do": "propose", "via": "service", "deny": True}, {"do": "propose"}, {"do": "session"})
    assert "deny adopt weekly" in trace.named("propose")[0].error["message"]
    assert trace.named("evolution_propose")[0].code == "uncoded"
    assert trace.named("agent.inject")[0].params["text"] == "/ws/alpha"
    assert trace.named("evolution_review")[0].result["text"] == "shown"


def test_a_tool_that_crashes_has_not_refused(play):
    with pytest.raises(Trouble, match="evolution_propose crashed"):
        play("TypeError", {"do": "propose"})
