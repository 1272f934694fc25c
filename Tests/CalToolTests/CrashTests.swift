import Foundation
import TestSupport
import Testing

/// Timing decides only where a kill lands. Every place must leave a whole store.
struct CrashTests {
    @Test(arguments: ["import many.ics", "edit standup@example.org --on 2014-09-09 --scope following --title Sync"])
    func aKillLeavesTheStoreAsBeforeOrAfter(line: String) throws {
        let tool = try Tool.withWork()
        try tool.write(Calendars.many(300, named: "many"), to: "many.ics")
        let state = { try tool.run("list 2014-09 --json").column("summary") }
        let (original, before) = (try tool.bytes("store.db"), try state())
        let length = try ContinuousClock().measure { try tool.run(line) }
        let after = try state()
        try #require(before != after)
        var random = SeededGenerator(seed: 9)
        for round in 0..<12 {
            try tool.restore(original)
            // The commit is a small part of the run, so every other kill waits for the log to grow.
            let (delay, size) = (length * random.int(0...110) / 100, random.int(0...60_000))
            let deadline = ContinuousClock.now + delay
            let report = try run(line, with: tool) {
                var log = stat()
                return round % 2 == 0
                    ? .now >= deadline : stat(tool.path("store.db-wal"), &log) == 0 && log.st_size > size
            }
            let found = try state()
            #expect(found == after || (found == before && report.isEmpty), "round \(round)")
            #expect(try tool.integrity() == "ok")
            if found == after { try tool.run("undo") }
            #expect(try found == before || state() == before, "round \(round)")
        }
    }

    /// Gives what the command printed before it ended or was killed.
    private func run(_ line: String, with tool: Tool, killingWhen isDue: () -> Bool) throws -> String {
        try tool.write("", to: "report")
        let (process, finished) = (Process(), DispatchSemaphore(value: 0))
        (process.executableURL, process.arguments) = (Tool.binary, line.split(separator: " ").map(String.init))
        (process.environment, process.currentDirectoryURL) = (tool.environment, tool.folder)
        process.standardOutput = try FileHandle(forWritingTo: URL(filePath: tool.path("report")))
        process.terminationHandler = { _ in finished.signal() }
        try process.run()
        while process.isRunning, !isDue() { usleep(100) }
        if process.isRunning { kill(process.processIdentifier, SIGKILL) }
        finished.wait()
        return try tool.read("report")
    }
}
