from langgraph.checkpoint.memory import InMemorySaver

from mse_ref import Memory
from mse_ref.integrations.langchain import create_learning_agent


def look_up(customer: str) -> str:
    """Find a customer's invoices."""
    return f"{customer} has three open invoices."


agent = create_learning_agent(Memory("rules"), "openai:gpt-5", [look_up], checkpointer=InMemorySaver())


def turn(prompt, session_id):
    result = agent.invoke({"messages": [("user", prompt)]}, {"configurable": {"thread_id": session_id}})
    return result["messages"][-1].text
