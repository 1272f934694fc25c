import Foundation
import Testing

struct InterruptionTests {
    @Test(arguments: [SIGINT, SIGTERM, SIGHUP])
    func anInterruptedExportLeavesNoFile(signal: Int32) throws {
        let tool = try Tool.withWork()

        // The export makes its temporary file, and then waits for the store.
        let lock = try lockedStore(of: tool)
        let process = try interrupt("export --output out.ics", with: signal, in: tool)
        withExtendedLifetime(lock) {}

        #expect(process.terminationReason == .uncaughtSignal)
        #expect(process.terminationStatus == signal)
        #expect(try tool.temporaryFiles() == [])
        #expect(!tool.exists("out.ics"))
    }

    @Test func aSignalThatIsIgnoredStaysSo() throws {
        let tool = try Tool.withWork()

        var lock: Database? = try lockedStore(of: tool)
        let process = try interrupt("export --output out.ics", with: SIGHUP, in: tool, setUp: "trap '' HUP") {
            _ = lock.take()
        }

        #expect(process.terminationStatus == 0)
        #expect(try tool.read("out.ics") == tool.exported())
    }

    /// Timing decides only where the signal lands, and the command may also finish first.
    @Test(arguments: ["backup copy.db", "export --vdir ."])
    func otherWritersLeaveNoTemporaryFile(line: String) throws {
        let tool = try Tool()
        try tool.run("import -", input: Calendars.many(300, named: "many"))

        let process = try interrupt(line, with: SIGTERM, in: tool)
        #expect([0, SIGTERM].contains(process.terminationStatus))
        #expect(try tool.temporaryFiles() == [])
    }

    private func lockedStore(of tool: Tool) throws -> Database {
        let database = try Database(tool.path("store.db"))
        try database.run("PRAGMA locking_mode = EXCLUSIVE")
        try database.run("BEGIN EXCLUSIVE")
        return database
    }

    /// Sends the signal once there is a temporary file, and waits for the end.
    private func interrupt(
        _ line: String, with signal: Int32, in tool: Tool, setUp: String = ":", then afterwards: () -> Void = {}
    ) throws -> Process {
        let process = Process()
        // A test that runs in the background inherits signals that are ignored.
        process.executableURL = URL(filePath: "/usr/bin/env")
        process.arguments = ["--default-signal", "/bin/sh", "-c", "\(setUp); exec \"$0\" \(line)", Tool.binary.path]
        process.environment = tool.environment
        process.currentDirectoryURL = tool.folder
        process.standardOutput = FileHandle.nullDevice

        let finished = DispatchSemaphore(value: 0)
        process.terminationHandler = { _ in finished.signal() }
        try process.runWithSignalsUnblocked()

        while process.isRunning, try tool.temporaryFiles().isEmpty {
            usleep(100)
        }
        if process.isRunning {
            kill(process.processIdentifier, signal)
        }
        afterwards()
        finished.wait()
        return process
    }
}

extension Tool {
    fileprivate func temporaryFiles() throws -> [String] {
        try FileManager.default.contentsOfDirectory(atPath: folder.path).filter { $0.hasPrefix(".calkit-") }
    }
}
