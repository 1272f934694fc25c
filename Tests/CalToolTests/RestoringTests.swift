import Foundation
import Testing

struct RestoringTests {
    /// The log grows while the import runs, and the main file once it has committed. Timing decides only where in
    /// those steps the signal lands.
    @Test(arguments: ["store.db-wal", "store.db"])
    func aStoreThatIsMovedOverAnInterruptedImportIsWhole(growingFile: String) throws {
        let good = try Tool.withWork()
        let events = try good.exported()
        let tool = try Tool()
        try tool.write(Calendars.many(3000, named: "many"), to: "many.ics")

        try interruptImport(with: tool) {
            let attributes = try? FileManager.default.attributesOfItem(atPath: tool.path(growingFile))
            return attributes?[.size] as? Int ?? 0 > 20_000
        }
        try #require(rename(good.path("store.db"), tool.path("store.db")) == 0)

        #expect(try tool.exported() == events)
        #expect(try tool.run("check").status == 0)
    }

    private func interruptImport(with tool: Tool, when isDue: () -> Bool) throws {
        let process = Process()
        // A test that runs in the background inherits signals that are ignored.
        process.executableURL = URL(filePath: "/usr/bin/env")
        process.arguments = ["--default-signal", Tool.binary.path, "import", "many.ics"]
        process.environment = tool.environment
        process.currentDirectoryURL = tool.folder
        process.standardOutput = FileHandle.nullDevice

        let finished = DispatchSemaphore(value: 0)
        process.terminationHandler = { _ in finished.signal() }
        try process.runWithSignalsUnblocked()

        while process.isRunning, !isDue() {
            usleep(100)
        }
        if process.isRunning {
            kill(process.processIdentifier, SIGINT)
        }
        finished.wait()
    }
}
