"""A streamed answer whose history stays on the provider's side, with a second agent as a tool."""

from agents import Agent, Runner

from mse_ref import Memory
from mse_ref.integrations.openai_agents import Learning

agent = Agent("Clerk", tools=[Agent("Helper").as_tool("look_up", "Find invoices.")])
memory, last_ids = Memory("rules"), {}


async def turn(prompt, session_id):
    async with Learning(memory, prompt, session_id=session_id) as learning:
        run = Runner.run_streamed(agent, learning.input, hooks=learning, previous_response_id=last_ids.get(session_id))
        async for event in run.stream_events():
            yield event
    last_ids[session_id] = run.last_response_id
