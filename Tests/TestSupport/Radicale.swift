import Foundation

/// A real CalDAV server on loopback, which ends when the test lets go of it. It takes any password.
package final class Radicale: Sendable {
    package struct DoesNotStart: Error, CustomStringConvertible {
        package let description: String
    }

    package let url: String

    private let process: Process
    private let folder: ScratchFolder

    private init(url: String, process: Process, folder: ScratchFolder) {
        self.url = url
        self.process = process
        self.folder = folder
    }

    deinit {
        kill(process.processIdentifier, SIGKILL)
    }

    /// The system chooses the port, and the server's log tells which.
    package static func start() async throws -> Radicale {
        let folder = try ScratchFolder()
        let log = try folder.write("", to: "log")

        let process = Process()
        process.executableURL = URL(fileURLWithPath: "/usr/bin/env")
        process.arguments = [
            "radicale", "--config=", "--hosts=127.0.0.1:0", "--storage-filesystem-folder=\(folder["data"].path)",
            "--auth-type=none", "--rights-type=owner_only", "--logging-level=info",
        ]
        process.standardError = try FileHandle(forWritingTo: log)
        try process.run()

        for _ in 0..<2400 where process.isRunning {
            let text = String(decoding: try Data(contentsOf: log), as: UTF8.self)
            if text.contains("server ready"), let match = text.firstMatch(of: /Listening on '.*:(\d+)'/) {
                return Radicale(url: "http://127.0.0.1:\(match.1)", process: process, folder: folder)
            }
            try await Task.sleep(for: .milliseconds(50))
        }

        if process.isRunning {
            process.terminate()
        }
        let text = String(decoding: try Data(contentsOf: log), as: UTF8.self)
        throw DoesNotStart(description: "radicale does not start; is it installed? \(text.suffix(300))")
    }
}
