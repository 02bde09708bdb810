"""An abstract core, built from the specs, that follows a conversation.

For each request it works out what stands against it. If the subject served it, the model makes the same move, and
notes what it now expects of each lesson, to be confirmed when the subject next shows that lesson. Where the documents
allow two answers it follows the subject. Where it cannot follow, the story ends, so one fault is not reported as many.

Every obstacle and expectation cites its requirement, so a search for an id finds all that judges it.
"""
