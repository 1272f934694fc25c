import Testing

struct QuestionCommandTests {
    private static let lunch: String = """
        UID:lunch
        SUMMARY:Café Olé 100%
        DTSTART;TZID=Europe/Berlin:20140909T091000
        DURATION:PT50M
        BEGIN:VALARM
        ACTION:DISPLAY
        TRIGGER;RELATED=END:-P5D
        REPEAT:1
        DURATION:PT5M
        END:VALARM
        """

    @Test(arguments: ["", " --file work.ics --file home.ics"])
    func storeAndFilesAnswerAlike(source: String) throws {
        let tool = try Tool.withWork()
        try tool.write(Calendars.file(events: [Self.lunch]), to: "home.ics")
        try tool.run("import home.ics")
        func ask(_ line: String) throws -> Tool.Outcome {
            try tool.run(line + " --json" + source)
        }

        #expect(try ask("search cafe ole").column("uid") == ["lunch"])
        #expect(try ask("search %").column("uid") == ["lunch"])
        #expect(try ask("search STAND --now 2014-09-03").column("start") == ["2014-09-09T09:00:00+02:00"])
        #expect(try ask("search stand --now 2015-01-01").column("start") == ["2014-09-16T09:00:00+02:00"])

        let free = try ask("free 2014-09-09 --hours 08:30-17:00 --duration 1h")
        #expect(try free.column("start") == ["2014-09-09T10:00:00+02:00"])
        #expect(try free.column("end") == ["2014-09-09T17:00:00+02:00"])

        let pairs = try ask("conflicts 2014-09").rows()
        let second = try #require(pairs.first?["second"] as? [String: Any])
        #expect(pairs.count == 1)
        #expect(second["uid"] as? String == "lunch")

        let alarms = try ask("alarms 2014-09-04")
        #expect(try alarms.column("at") == ["2014-09-04T10:00:00+02:00", "2014-09-04T10:05:00+02:00"])
    }

    @Test func textAndWrongUsage() throws {
        let tool = try Tool.withWork()
        #expect(try tool.run("free today --hours 9-12").output.contains("09:15-12:00  2h 45m"))
        #expect(try tool.run("conflicts today").output == "No conflicts on 2014-09-02.\n")
        #expect(try tool.run("alarms today").output == "No reminders on 2014-09-02.\n")

        #expect(try tool.run(["search", " "]).status == 2)
        #expect(try tool.run("free --hours 9").status == 2)
    }
}
