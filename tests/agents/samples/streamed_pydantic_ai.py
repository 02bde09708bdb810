"""A streamed, typed answer over Anthropic's API, with a second learning agent inside a tool."""

from pydantic import BaseModel
from pydantic_ai import Agent

from mse_ref import Memory
from mse_ref.integrations.pydantic_ai import Learning


class Reply(BaseModel):
    text: str
    sources: list[str]


learning, histories = Learning(Memory("rules")), {}
agent = Agent("anthropic:claude-sonnet-4-5", output_type=Reply, capabilities=[learning])
helper = Agent("anthropic:claude-haiku-4-5", capabilities=[learning])


@agent.tool_plain
async def look_up(question: str) -> str:
    return (await helper.run(question)).output


async def turn(prompt, session_id):
    async with agent.run_stream(prompt, conversation_id=session_id, message_history=histories.get(session_id)) as run:
        reply = await run.get_output()
    histories[session_id] = run.all_messages()
    return reply
