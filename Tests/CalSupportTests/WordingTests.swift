import CalSupport
import Testing

struct WordingTests {
    @Test func onlyOneThingIsSingular() {
        #expect([0, 1, 1200].map { $0.counted("event") } == ["0 events", "1 event", "1,200 events"])
    }

    @Test func listsHaveAConjunctionBeforeTheLast() {
        #expect([String]().listed() == "")
        #expect(["a"].listed() == "a")
        #expect(["a", "b"].listed() == "a and b")
        #expect(["a", "b", "c"].listed("or") == "a, b or c")
    }

    @Test func aLongQuoteIsCut() {
        let longest = String(repeating: "é", count: 60)
        #expect(longest.quoted == "\"\(longest)\"")
        #expect((longest + "x").quoted == "\"\(longest)…\"")
    }

    @Test(arguments: [
        ("shwo", "show"), ("expo", "export"), ("IMPORTS", "import"), ("show", "show"), ("ex", nil), ("banana", nil),
    ])
    func nearestNameIsOfferedOnlyIfItIsClose(typed: String, meant: String?) {
        #expect(typed.nearest(in: ["import", "export", "show"]) == meant)
    }
}
