import pytest
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.store.memory import InMemoryStore

from edward.frameworks.langgraph import EdwardStore

ITEMS = [
    (
        ("users", "ann", "likes"),
        "food",
        {"text": "Ann loves spicy noodles", "stars": 5, "by": {"app": "web"}},
    ),
    (("users", "ann", "likes"), "sport", {"text": "Ann goes swimming on Sundays", "stars": 3}),
    (("users", "anna"), "food", {"text": "Anna eats only raw fish", "stars": 1}),
    (("docs",), "empty", {"stars": 0}),
]


@pytest.fixture
def store(memory):
    store = EdwardStore(memory)
    for item in ITEMS:
        store.put(*item)
    return store


def test_it_answers_as_langgraphs_own_store_does(store, memory):
    memory.ingest("A line that is no item")
    reference = InMemoryStore()
    for item in ITEMS:
        reference.put(*item)

    def answers(one):
        searches = [
            (("users", "ann"), None),
            ((), {"stars": {"$gte": 3}}),
            (("users",), {"by": {"app": "web"}}),
        ]
        listings = [
            {},
            {"max_depth": 2},
            {"prefix": ("users", "*", "likes")},
            {"suffix": ("anna",)},
            {"offset": 2},
        ]
        return (
            [
                {(item.namespace, item.key) for item in one.search(prefix, filter=only)}
                for prefix, only in searches
            ],
            [one.list_namespaces(**listing) for listing in listings],
            [one.get(namespace, key).value for namespace, key, _ in ITEMS],
            one.get(("users",), "food"),
        )

    assert answers(store) == answers(reference)


def test_an_item_is_replaced_deleted_and_put_again(store, memory):
    namespace, key, _ = ITEMS[0]
    first = store.get(namespace, key)
    store.put(namespace, key, {"text": "Ann has gone off chilli"})
    assert store.get(namespace, key).created_at == first.created_at
    assert memory.lines(query="noodles")["lines"] == []
    store.delete(namespace, key)
    assert store.get(namespace, key) is None
    store.put(namespace, key, {"text": "Back"}, index=False)
    assert store.get(namespace, key).value == {"text": "Back"}
    assert [item.key for item in store.search(namespace, query="Back")] == ["sport"]


@pytest.mark.anyio
async def test_a_graph_finds_an_item_by_meaning_in_its_namespace(store):
    async def reply(state, *, store):
        [item] = await store.asearch(("users", "ann"), query=state["messages"][-1].content, limit=1)
        return {"messages": [("assistant", item.value["text"])]}

    graph = StateGraph(MessagesState).add_node(reply).add_edge(START, "reply").compile(store=store)
    state = await graph.ainvoke({"messages": [("user", "What should we cook for dinner?")]})
    assert state["messages"][-1].content == "Ann loves spicy noodles"
