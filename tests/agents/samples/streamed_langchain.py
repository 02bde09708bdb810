"""An asynchronous stream with the user's own history and middleware, and a second learning agent inside a tool."""

from langchain.agents.middleware import ModelRetryMiddleware

from mse_ref import Memory
from mse_ref.integrations.langchain import create_learning_agent

memory, histories = Memory("rules"), {}
helper = create_learning_agent(memory, "openai:gpt-5-mini")


async def look_up(question: str) -> str:
    """Find invoices."""
    return (await helper.ainvoke({"messages": [("user", question)]}))["messages"][-1].text


agent = create_learning_agent(memory, "openai:gpt-5", [look_up], middleware=[ModelRetryMiddleware(on_failure="error")])


async def turn(prompt, session_id):
    messages = [*histories.get(session_id, []), ("user", prompt)]
    config = {"configurable": {"thread_id": session_id}}
    async for mode, value in agent.astream({"messages": messages}, config, stream_mode=["messages", "values"]):
        if mode == "values":
            histories[session_id] = value["messages"]
