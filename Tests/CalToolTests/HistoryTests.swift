import Testing

struct HistoryTests {
    @Test func historyFollowsUndoAndRedo() throws {
        let tool = try Tool.withWork()
        try tool.run("add Call --start 9:00 --now 2014-09-02T08:30")
        #expect(
            try tool.run("history").output
                == "2014-09-02 08:30  adding \"Call\"\n2014-09-02 08:00  the import of work.ics\n")

        try tool.run("undo")
        #expect(try tool.run("history --json").column("at") == ["2014-09-02T08:00:00+02:00"])
        #expect(try tool.run("redo --json").object()["redone"] as? String == "adding \"Call\"")
        #expect(try tool.run("redo").status == 1)
    }
}
