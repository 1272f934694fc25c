import Foundation
import TestSupport
import Testing

/// Timing decides only where a kill lands. Every place must leave a whole store.
struct CrashTests {
    @Test(arguments: ["import many.ics", "edit standup@example.org --on 2014-09-09 --scope following --title Sync"])
    func aKillLeavesTheStoreAsBeforeOrAfter(line: String) throws {
        let tool = try Tool.withWork()
        try tool.write(Calendars.many(300, named: "many"), to: "many.ics")
        let original = try tool.bytes("store.db")

        let before = try tool.summaries()
        let runTime = try ContinuousClock().measure { try tool.run(line) }
        let after = try tool.summaries()
        try #require(before != after)

        var random = SeededGenerator(seed: 9)
        for round in 0..<12 {
            try tool.restore(original)

            // The commit is a small part of the run, so every other kill waits for the log to grow.
            let waitsForLog = !round.isMultiple(of: 2)
            let deadline = ContinuousClock.now + runTime * random.int(0...110) / 100
            let logSize = random.int(0...60_000)
            let report = try run(line, with: tool) {
                guard waitsForLog else { return .now >= deadline }
                return tool.hasLog(largerThan: logSize)
            }

            let found = try tool.summaries()
            #expect(try tool.integrity() == "ok")
            if found == after {
                try tool.run("undo")
                #expect(try tool.summaries() == before, "round \(round)")
            } else {
                #expect(found == before, "round \(round)")
                #expect(report.isEmpty, "round \(round) reported a change that was lost")
            }
        }
    }

    @Test func aKillDuringTheFirstImportLeavesNoStoreOrAWholeOne() throws {
        let calendar = Calendars.many(300, named: "many")
        let whole = try Tool()
        try whole.write(calendar, to: "many.ics")
        let runTime = try ContinuousClock().measure { try whole.run("import many.ics") }
        let after = try whole.summaries()

        var random = SeededGenerator(seed: 4)
        for round in 0..<8 {
            let tool = try Tool()
            try tool.write(calendar, to: "many.ics")
            let deadline = ContinuousClock.now + runTime * random.int(0...110) / 100
            let report = try run("import many.ics", with: tool) { .now >= deadline }

            let found = try tool.summaries()
            #expect(found == after || (found.isEmpty && report.isEmpty), "round \(round)")
            try tool.run("import many.ics")
            #expect(try tool.summaries() == after, "round \(round)")
            #expect(try tool.integrity() == "ok")
        }
    }

    @Test func aKillDuringAMigrationLosesNothing() throws {
        let tool = try Tool()
        let oldStore = try Tool.format1("db")
        let export = String(decoding: try Tool.format1("ics"), as: UTF8.self)

        try tool.restore(oldStore)
        let runTime = try ContinuousClock().measure { try tool.run("calendars") }

        var random = SeededGenerator(seed: 2)
        for round in 0..<10 {
            try tool.restore(oldStore)

            let waitsForLog = !round.isMultiple(of: 2)
            let deadline = ContinuousClock.now + runTime * random.int(0...110) / 100
            let logSize = random.int(0...200_000)
            _ = try run("calendars", with: tool) {
                guard waitsForLog else { return .now >= deadline }
                return tool.hasLog(largerThan: logSize)
            }

            #expect(try tool.exported() == export, "round \(round)")
            #expect(try tool.run("undo").output.hasPrefix("Undid editing \"Budget 2015\".\n"), "round \(round)")
        }
    }

    /// Gives what the command printed before it ended or was killed.
    private func run(_ line: String, with tool: Tool, killingWhen isDue: () -> Bool) throws -> String {
        try tool.write("", to: "report")

        let process = Process()
        process.executableURL = Tool.binary
        process.arguments = line.words
        process.environment = tool.environment
        process.currentDirectoryURL = tool.folder
        process.standardOutput = try FileHandle(forWritingTo: URL(filePath: tool.path("report")))

        let finished = DispatchSemaphore(value: 0)
        process.terminationHandler = { _ in finished.signal() }
        try process.run()

        while process.isRunning, !isDue() {
            usleep(100)
        }
        if process.isRunning {
            kill(process.processIdentifier, SIGKILL)
        }
        finished.wait()

        return try tool.read("report")
    }
}

extension Tool {
    fileprivate func summaries() throws -> [String?] {
        try run("list 2014-09 --json").column("summary")
    }

    fileprivate func hasLog(largerThan size: Int) -> Bool {
        var log = stat()
        let exists = stat(path("store.db-wal"), &log) == 0
        return exists && log.st_size > size
    }
}
