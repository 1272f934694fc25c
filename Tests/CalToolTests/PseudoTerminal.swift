import Foundation
import Testing

/// Runs the real binary with a pseudo-terminal as its standard input and output.
final class PseudoTerminal {
    /// Only reached when a test fails, so that it does not hang.
    private static let patienceMilliseconds: Int32 = 60_000
    private static let bufferSize: Int = 4096

    let process: Process = Process()
    private let finished: DispatchSemaphore = DispatchSemaphore(value: 0)
    private var controller: Int32 = -1
    private var device: Int32 = -1
    private var unread: Data = Data()

    /// With `isControlling` it is also the program's `/dev/tty`, and `process` is the `setsid` that waits for it.
    init(_ tool: Tool, _ arguments: [String], isControlling: Bool = false) throws {
        var size = winsize(ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0)
        try #require(openpty(&controller, &device, nil, nil, &size) == 0)

        let handle = FileHandle(fileDescriptor: device, closeOnDealloc: false)
        process.standardInput = handle
        process.standardOutput = handle
        process.standardError = handle

        process.executableURL = Tool.binary
        process.arguments = arguments
        if isControlling {
            process.executableURL = URL(filePath: "/usr/bin/setsid")
            process.arguments = ["--ctty", "--wait", Tool.binary.path] + arguments
        }

        process.environment = tool.environment
        process.terminationHandler = { [finished] _ in finished.signal() }
        try process.runWithSignalsUnblocked()
    }

    deinit {
        if process.isRunning {
            send(SIGKILL)
        }
        close(controller)
        close(device)
    }

    /// Whether echo and line editing are off.
    var isRaw: Bool {
        var settings = termios()
        tcgetattr(device, &settings)
        return settings.c_lflag & tcflag_t(ECHO | ICANON) == 0
    }

    var echoes: Bool {
        var settings = termios()
        tcgetattr(device, &settings)
        return settings.c_lflag & tcflag_t(ECHO) != 0
    }

    func type(_ keys: String) {
        #expect(write(controller, keys, keys.utf8.count) == keys.utf8.count)
    }

    func send(_ signal: Int32) {
        kill(process.processIdentifier, signal)
    }

    func resize(columns: UInt16, rows: UInt16) {
        var size = winsize(ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0)
        #expect(ioctl(controller, UInt(TIOCSWINSZ), &size) == 0)
        send(SIGWINCH)
    }

    /// Reads up to the next place where the program writes `text`, and gives what came before it.
    @discardableResult
    func expect(_ text: String) throws -> String {
        while true {
            if let found = unread.range(of: Data(text.utf8)) {
                defer { unread = Data(unread[found.upperBound...]) }
                return String(decoding: unread[..<found.lowerBound], as: UTF8.self)
            }

            let bytes = nextBytes()
            let seen = String(decoding: unread, as: UTF8.self)
            try #require(!bytes.isEmpty, "no \(text.debugDescription) in \(seen.debugDescription)")
            unread += bytes
        }
    }

    /// The exit status, or the signal that ended the program.
    func wait(seconds: Int = 60) throws -> Int32 {
        let deadline = DispatchTime.now() + .seconds(seconds)
        try #require(finished.wait(timeout: deadline) == .success)
        return process.terminationStatus
    }

    /// Empty if the program writes no more.
    private func nextBytes() -> [UInt8] {
        var request = pollfd(fd: controller, events: Int16(POLLIN), revents: 0)
        guard poll(&request, 1, Self.patienceMilliseconds) > 0 else { return [] }

        var buffer = [UInt8](repeating: 0, count: Self.bufferSize)
        let count = read(controller, &buffer, Self.bufferSize)
        return Array(buffer.prefix(max(0, count)))
    }
}
