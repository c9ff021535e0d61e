"""Decides whether one schema accepts every document that another does. See docs/compatibility.md.

It searches for a value that OLD accepts and NEW refuses. The search leaves out no case, so finding nothing
is a proof. `comparison` asks the question; `solver` splits it by JSON type; `circuit` tries the ways to
satisfy a formula; `numbers`, `strings`, `arrays` and `objects` build a value for each way; `validator`
confirms the result.
"""
