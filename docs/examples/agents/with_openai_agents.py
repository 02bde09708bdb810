from agents import Agent, Runner, SQLiteSession, function_tool

from mse_ref import Memory
from mse_ref.integrations.openai_agents import Learning


@function_tool
def look_up(customer: str) -> str:
    return f"{customer} has three open invoices."


agent, memory = Agent("Clerk", instructions="Help with the accounts.", tools=[look_up]), Memory("rules")


async def turn(prompt, session_id):
    session = SQLiteSession(session_id, "chats.db")
    async with Learning(memory, prompt, session_id=session_id) as learning:
        result = await Runner.run(agent, learning.input, hooks=learning, session=session)
    return result.final_output
