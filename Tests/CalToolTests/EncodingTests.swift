import Foundation
import Testing

struct EncodingTests {
    private let tool: Tool

    init() throws {
        tool = try Tool()
        try FileManager.default.createDirectory(atPath: tool.path("folder"), withIntermediateDirectories: false)
        try tool.write(Calendars.work, to: "folder/work.ics")

        let text = """
            BEGIN:VCALENDAR
            BEGIN:VEVENT
            SUMMARY:Café
            DTSTART:20140902T100000Z
            END:VEVENT
            END:VCALENDAR
            """
        try #require(text.data(using: .isoLatin1)).write(to: URL(filePath: tool.path("folder/old.ics")))
    }

    @Test(arguments: ["import", "list --file", "info --file", "export --file"])
    func aFileThatIsNotUTF8IsReadOnlyWithItsEncoding(command: String) throws {
        let refused = try tool.run("\(command) folder/old.ics")
        #expect(refused.status == 1)
        #expect(refused.output == "")
        #expect(refused.errors.hasPrefix("folder/old.ics:3: "))
        #expect(refused.errors.contains("--encoding"))
        #expect(!tool.exists("store.db"))

        #expect(try tool.run("\(command) folder/old.ics --encoding latin1").status == 0)
    }

    @Test func checkCountsItAsAFault() throws {
        let outcome = try tool.run("check folder/old.ics")
        #expect(outcome.status == 3)
        #expect(outcome.errors.hasPrefix("folder/old.ics:3: ") && outcome.errors.contains("--encoding"))

        #expect(try tool.run("check folder/old.ics --encoding latin1").output == "1 event, nothing wrong.\n")
    }

    @Test func theStoreHasTheDecodedText() throws {
        try tool.run("--encoding=ISO-8859-1 import folder/old.ics")
        #expect(try tool.run("list --json").column("summary") == ["Café"])
    }

    @Test func oneFileOfAFolderIsSkippedWithAdvice() throws {
        let outcome = try tool.run("import folder --json")
        #expect(outcome.status == 3)
        #expect(outcome.errors.contains("old.ics:3: ") && outcome.errors.contains("--encoding"))

        let report = try outcome.object()
        let warning = try #require((report["warnings"] as? [[String: Any]])?.first)
        #expect(report["added"] as? Int == 2)
        #expect(warning["kind"] as? String == "invalidEncoding")
        #expect((warning["message"] as? String)?.contains("--encoding") == true)
    }

    @Test(arguments: ["import folder", "list"])
    func anUnknownNameIsAUsageError(command: String) throws {
        let outcome = try tool.run(command + " --encoding klingon")
        #expect(outcome.status == 2)
        #expect(outcome.errors.hasPrefix("cal-tool: --encoding: there is no encoding called \"klingon\""))
    }
}
