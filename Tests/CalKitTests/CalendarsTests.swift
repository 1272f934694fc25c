import CalKit
import Testing

/// Which calendar an event goes to, and what an export keeps of calendars.
struct CalendarsTests {
    private func meeting(_ summary: String, sequence: Int = 0, uid: String = "meeting") -> String {
        vevent(
            "UID:\(uid)", "DTSTART:20240304T090000Z", "DTSTAMP:20240101T000000Z", "SEQUENCE:\(sequence)",
            "SUMMARY:\(summary)")
    }

    /// `calendar: summary` for each series, sorted.
    private func contents(of source: some EventSource) throws -> [String] {
        try source.series(touching: Day.supported).map { "\($0.calendar): \($0.summary)" }.sorted()
    }

    // MARK: Importing

    @Test func oneMeetingMaySitInTwoCalendarsWithAnIDInEach() throws {
        let readings = try Readings(
            vcalendar("X-WR-CALNAME:Work", meeting("Newer", sequence: 1)),
            vcalendar("X-WR-CALNAME:Home", meeting("Older")))

        #expect(try contents(of: readings.file) == ["Home: Older", "Work: Newer"])
        #expect(try contents(of: readings.store) == ["Home: Older", "Work: Newer"])

        let ids = Set(try readings.store.series(touching: Day.supported).map(\.id))
        #expect(ids.count == 2)
        #expect(Set(readings.file.series(touching: Day.supported).map(\.id)) == ids)
    }

    @Test func anImportGoesToTheCalendarThatItsFileNames() throws {
        try Readings(vcalendar("X-WR-CALNAME:Work", meeting("Review"))).expect(\.calendar, ["Work"])
    }

    @Test func anImportWithNoNameGoesToTheDefaultCalendar() throws {
        try Readings(vcalendar(meeting("Review"))).expect(\.calendar, ["default"])
    }

    @Test func aChosenCalendarBeatsTheFilesName() throws {
        let readings = try Readings(vcalendar("X-WR-CALNAME:Work", meeting("Review")))
        let update = vcalendar("X-WR-CALNAME:Work", meeting("Revised", sequence: 1))

        try readings.store.importEvents(from: [ICSInput(update.utf8)], options: ImportOptions(calendar: "Chosen"))

        #expect(try contents(of: readings.store) == ["Chosen: Revised", "Work: Review"])
    }

    @Test func withNoNameAKnownUIDUpdatesTheCalendarThatHoldsIt() throws {
        let readings = try Readings(
            vcalendar("X-WR-CALNAME:Work", meeting("Review")),
            vcalendar(meeting("Revised", sequence: 1), meeting("Unknown", uid: "other")))

        #expect(try contents(of: readings.file) == ["Work: Revised", "default: Unknown"])
        #expect(try contents(of: readings.store) == ["Work: Revised", "default: Unknown"])
    }

    // MARK: Exporting

    @Test func theExportOfOneCalendarKeepsItsProperties() throws {
        let readings = try Readings(
            vcalendar("X-WR-CALNAME:Work", "X-APPLE-CALENDAR-COLOR:#336699", "X-WR-CALDESC:Ours", meeting("Review")))

        let work = CalendarInfo(name: "Work", color: CalendarColor(hex: 0x336699), eventCount: 1)
        try readings.expect([work]) { try $0.calendars() }
        #expect(readings.export.lines(named: "X-WR-CALDESC") == ["X-WR-CALDESC:Ours"])
    }

    @Test func aMergedExportDropsThePropertiesThatDiffer() throws {
        let readings = try Readings(
            vcalendar("X-WR-CALNAME:Work", "X-OWNER:Ada", "X-FLOOR:1", meeting("Review")),
            vcalendar("X-WR-CALNAME:Home", "X-OWNER:Ada", "X-FLOOR:2", meeting("Dinner", uid: "other")))
        let home = try Export(of: readings.store, ExportOptions(calendars: ["Home"]))

        #expect(readings.export.lines.filter { $0.hasPrefix("X-") } == ["X-OWNER:Ada"])
        #expect(home.lines.filter { $0.hasPrefix("X-") }.sorted() == ["X-FLOOR:2", "X-OWNER:Ada", "X-WR-CALNAME:Home"])
    }

    @Test(arguments: [("Home", "Work"), ("Work", "Home")])
    func aMergedExportWritesTheWinnerOnceAndReportsCopiesThatDiffer(ahead: String, behind: String) throws {
        let same = meeting("Same", uid: "same")
        let readings = try Readings(
            vcalendar("X-WR-CALNAME:\(ahead)", meeting("Newer", sequence: 1), same),
            vcalendar("X-WR-CALNAME:\(behind)", meeting("Older"), same))

        #expect(readings.export.lines(named: "SUMMARY").sorted() == ["SUMMARY:Newer", "SUMMARY:Same"])
        #expect(try readings.store.export(ExportOptions()) { _ in }.differingUIDs == ["meeting"])
        #expect(try readings.file.export(ExportOptions()) { _ in }.differingUIDs == ["meeting"])
    }

    @Test func anExportHasAFixedOrder() throws {
        let first = meeting("First", uid: "a")
        let second = meeting("Second", uid: "b")
        let override = vevent(
            "UID:a", "RECURRENCE-ID:20240304T090000Z", "DTSTART:20240304T100000Z", "DTSTAMP:20240101T000000Z")
        let expected = try Readings(vcalendar(first, override, second)).export.text

        try Readings(vcalendar(second), vcalendar(override, first)).expect(expected) { try Export(of: $0).text }
    }

    @Test(arguments: ["PUBLISH", "REQUEST", "CANCEL", "REPLY"])
    func anExportHasNoMethod(method: String) throws {
        let export = try Readings(vcalendar("METHOD:\(method)", meeting("Review"))).export

        #expect(export.lines(named: "UID") == ["UID:meeting"])
        #expect(export.lines(named: "METHOD").isEmpty)
    }

    @Test func aCancellationWithNoStartGainsOne() throws {
        let export = try Readings(vcalendar("METHOD:CANCEL", vevent("UID:a", "SEQUENCE:1"))).export

        #expect(export.lines(named: "STATUS") == ["STATUS:CANCELLED"])
        #expect(export.lines(named: "DTSTART").count == 1)
    }
}
