from pydantic_ai import Agent

from mse_ref import Memory
from mse_ref.integrations.pydantic_ai import Learning

agent = Agent("openai:gpt-5", capabilities=[Learning(Memory("rules"))])
histories = {}


@agent.tool_plain
def look_up(customer: str) -> str:
    return f"{customer} has three open invoices."


async def turn(prompt, session_id):
    result = await agent.run(prompt, conversation_id=session_id, message_history=histories.get(session_id))
    histories[session_id] = result.all_messages()
    return result.output
