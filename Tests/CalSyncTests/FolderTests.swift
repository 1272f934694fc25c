import CalEvents
import CalSync
import Foundation
import TestSupport
import Testing

struct FolderTests {
    private let folder: ScratchFolder
    private let device: Device

    init() async throws {
        folder = try ScratchFolder()
        for uid in ["a", "b", "c"] {
            try folder.write(Device.event(uid), to: "calendars/5f2c/\(uid).ics")
        }
        try folder.write("Work\n", to: "calendars/5f2c/displayname")
        try folder.write("#cc3300\n", to: "calendars/5f2c/color")

        device = try Device()
        try await device.synchronizer.connect(to: folder["calendars"].path)
    }

    @Test func changesGoBothWaysAndAnItemKeepsItsFile() async throws {
        try device.edit("a", EventChanges(summary: "a here"))
        try device.delete("b")
        try device.importing(Device.event("../outside"))
        try write(Device.event("c", title: "C"), to: "c.ics")

        #expect(try await device.sync().summary == "pulled 1, pushed 2, removedThere 1")
        #expect(try text(of: "a.ics").contains("SUMMARY:a here"))
        #expect(try FileManager.default.contentsOfDirectory(atPath: folder["calendars/5f2c"].path).count == 5)
        #expect(try device.store.calendars().map(\.color) == [CalendarColor("#cc3300")])
        #expect(try await device.sync().summary == "")
    }

    @Test func filesThatSwapTheirNamesAreNoChange() async throws {
        try write(Device.event("b"), to: "a.ics")
        try write(Device.event("a"), to: "b.ics")
        try device.edit("a", EventChanges(summary: "a here"))

        #expect(try await device.sync().summary == "pushed 1")
        #expect(try text(of: "b.ics").contains("SUMMARY:a here"))
    }

    @Test func aFileThatNowHoldsAnotherItemHasLostTheOld() async throws {
        try write(Device.event("d"), to: "a.ics")

        #expect(try await device.sync().summary == "pulled 1, removedHere 1")
    }

    @Test func aSecondFileForAUIDAndAFileOfTwoAreReportedAndLeftAlone() async throws {
        try write(Device.event("a", title: "copy"), to: "copy.ics")
        try write(Device.event("x") + Device.event("y"), to: "two.ics")

        let messages = try await device.sync().failures.map(\.error.message)

        #expect(messages.map { $0.contains("two.ics") } == [true, false])
        #expect(messages.map { $0.contains("copy.ics") } == [false, true])
        #expect(try device.titles == ["a", "b", "c"])
    }

    @Test func aMissingFolderRemovesNothingWithoutConsent() async throws {
        try FileManager.default.removeItem(at: folder["calendars"])

        #expect(try await device.sync().hasFailedWholly)
        #expect(try await device.sync(SyncOptions(allowsEmpty: true)).summary == "removedHere 3")
        #expect(try device.calendarNames == [])
    }

    @Test func aNewCalendarGetsAFolderWhateverItsName() async throws {
        try device.importing(Device.event("ferry"), into: "../Trips")

        #expect(try await device.synchronizer.createCalendar(named: "../Trips", on: "calendars").summary == "pushed 1")

        #expect(try String(contentsOf: folder["calendars/Trips/displayname"], encoding: .utf8) == "../Trips")
        #expect(try await device.sync().summary == "")
    }

    @Test func aFileThatIsNotValidTextIsReportedAndItsItemStays() async throws {
        try latin2Event("a").write(to: folder["calendars/5f2c/a.ics"])

        #expect(try await device.sync().failures.map { $0.error.message.contains("not valid UTF-8") } == [true])
        #expect(try device.titles == ["a", "b", "c"])
    }

    @Test func aFolderIsReadAndWrittenInItsEncoding() async throws {
        let file = try folder.write("", to: "polish/a.ics")
        try latin2Event("a").write(to: file)
        let device = try Device()
        try await device.synchronizer.connect(to: folder["polish"].path, options: RemoteOptions(encoding: "latin2"))
        #expect(try device.titles == ["Łódź"])

        try device.edit("a", EventChanges(summary: "Łódź 2"))
        #expect(try await device.sync().summary == "pushed 1")
        #expect(try Data(contentsOf: file).contains([0xA3, 0xF3, 0x64, 0xBC, 0x20, 0x32]))
        #expect(try await device.sync().summary == "")

        try device.edit("a", EventChanges(summary: "東京"))
        #expect(try await device.sync().summary == "failed 1")
        #expect(try device.pendingCount == 1)
    }

    private func latin2Event(_ uid: String) -> Data {
        Data(Array(Device.event(uid, title: "?").utf8).replacing("?".utf8, with: [0xA3, 0xF3, 0x64, 0xBC]))
    }

    private func write(_ text: String, to name: String) throws {
        try folder.write(text, to: "calendars/5f2c/\(name)")
    }

    private func text(of name: String) throws -> String {
        try String(contentsOf: folder["calendars/5f2c/\(name)"], encoding: .utf8)
    }
}
