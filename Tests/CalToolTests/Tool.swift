import Foundation
import Testing

/// Runs the real binary in a scratch folder, with a store of its own and nothing from the caller's environment.
final class Tool {
    struct Outcome {
        let status: Int32
        let output: String
        let errors: String

        var errorLines: [String] { errors.split(separator: "\n").map(String.init) }

        func object() throws -> [String: Any] {
            try #require(try json() as? [String: Any])
        }

        func rows() throws -> [[String: Any]] {
            try #require(try json() as? [[String: Any]])
        }

        /// One text field of every row.
        func column(_ key: String) throws -> [String?] {
            try rows().map { $0[key] as? String }
        }

        private func json() throws -> Any {
            try JSONSerialization.jsonObject(with: Data(output.utf8))
        }
    }

    static var binary: URL {
        var folder = Bundle(for: Tool.self).bundleURL
        if folder.pathExtension == "xctest" {
            folder.deleteLastPathComponent()
        }
        return folder.appendingPathComponent("cal-tool")
    }

    let folder: URL = FileManager.default.temporaryDirectory.appendingPathComponent("cal-tool-\(UUID().uuidString)")
    var environment: [String: String] = ["TZ": "Europe/Berlin", "CAL_TOOL_NOW": "2014-09-02T08:00"]

    init() throws {
        try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
        environment["HOME"] = folder.path
        environment["CAL_TOOL_STORE"] = path("store.db")
    }

    deinit {
        try? FileManager.default.removeItem(at: folder)
    }

    func path(_ name: String) -> String {
        folder.appendingPathComponent(name).path
    }

    func exists(_ name: String) -> Bool {
        FileManager.default.fileExists(atPath: path(name))
    }

    func read(_ name: String) throws -> String {
        try String(contentsOfFile: path(name), encoding: .utf8)
    }

    func write(_ text: String, to name: String) throws {
        try Data(text.utf8).write(to: URL(filePath: path(name)))
    }

    /// Runs a command line whose words hold no spaces.
    @discardableResult
    func run(_ line: String, input: String = "") throws -> Outcome {
        try run(line.words, input: input)
    }

    @discardableResult
    func run(_ arguments: [String], input: String = "") throws -> Outcome {
        try shell("exec \"$0\" \"$@\"", arguments, input: input)
    }

    /// Runs a shell script in which `$0` is the binary. Files stand in for pipes, which could fill up.
    func shell(_ script: String, _ arguments: [String] = [], input: String = "") throws -> Outcome {
        try write(input, to: ".input")
        let setUp = "cd \"$HOME\" && exec <.input >.output 2>.errors; "

        let process = Process()
        process.executableURL = URL(filePath: "/bin/sh")
        process.arguments = ["-c", setUp + script, Self.binary.path] + arguments
        process.environment = environment

        let finished = DispatchSemaphore(value: 0)
        process.terminationHandler = { _ in finished.signal() }
        try process.runWithSignalsUnblocked()
        finished.wait()

        return Outcome(status: process.terminationStatus, output: try read(".output"), errors: try read(".errors"))
    }
}

extension String {
    var words: [String] { split(separator: " ").map(String.init) }
}

extension Process {
    /// Starts the program with no signal blocked, as a terminal's shell would.
    ///
    /// A child inherits the blocked signals of the test's thread, and a shell that does never returns from `wait`.
    func runWithSignalsUnblocked() throws {
        var noSignals = sigset_t()
        sigemptyset(&noSignals)

        var blockedBefore = sigset_t()
        pthread_sigmask(SIG_SETMASK, &noSignals, &blockedBefore)
        defer { pthread_sigmask(SIG_SETMASK, &blockedBefore, nil) }

        try run()
    }
}
