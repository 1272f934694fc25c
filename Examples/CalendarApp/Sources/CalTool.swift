import Foundation

struct CalToolFailure: Error {
    let status: Int32
}

/// Runs `cal-tool` as another program, while this one goes on.
func calTool(_ arguments: String) async throws {
    let process = Process()
    process.executableURL = URL(filePath: "/usr/bin/env")
    process.arguments = ["cal-tool"] + arguments.split(separator: " ").map(String.init)
    process.standardOutput = FileHandle.nullDevice

    let (exits, exit) = AsyncStream.makeStream(of: Int32.self)
    process.terminationHandler = { process in
        exit.yield(process.terminationStatus)
        exit.finish()
    }

    try process.run()
    for await status in exits where status != 0 {
        throw CalToolFailure(status: status)
    }
}
