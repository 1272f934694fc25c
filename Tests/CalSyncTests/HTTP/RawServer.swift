import Foundation
import Synchronization
import Testing

/// A server on loopback that answers with exactly the bytes that it is told to.
final class RawServer: Sendable {
    struct Reply {
        var bytes: [UInt8]
        var closes: Bool = false

        static let silence: Reply = Reply(bytes: [])

        static func http(_ status: Int, _ headers: [String] = [], body: [UInt8] = []) -> Reply {
            let lines = ["HTTP/1.1 \(status) X", "Content-Length: \(body.count)"] + headers + ["", ""]
            return Reply(bytes: Array(lines.joined(separator: "\r\n").utf8) + body)
        }
    }

    /// The threads hold this and not the server, so that the server can stop them.
    private final class Log: Sendable {
        let requests: Mutex<[String]> = Mutex([])
        let connections: Atomic<Int> = Atomic(0)
        let isStopped: Atomic<Bool> = Atomic(false)
    }

    let port: UInt16
    private let log: Log = Log()

    var requests: [String] { log.requests.withLock { $0 } }
    var connections: Int { log.connections.load(ordering: .relaxed) }

    init(answer: @escaping @Sendable (String) -> Reply) throws {
        #if canImport(Darwin)
            let listener = socket(AF_INET, SOCK_STREAM, 0)
        #else
            let listener = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
        #endif
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_addr.s_addr = UInt32(0x7F00_0001).bigEndian
        var length = socklen_t(MemoryLayout<sockaddr_in>.size)

        let isListening = withUnsafeMutablePointer(to: &address) { pointer in
            pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                bind(listener, $0, length) == 0 && getsockname(listener, $0, &length) == 0 && listen(listener, 8) == 0
            }
        }
        try #require(isListening)
        port = UInt16(bigEndian: address.sin_port)

        Thread.detachNewThread { [log] in
            while Self.waitForInput(on: listener, log: log) {
                let connection = accept(listener, nil, nil)
                log.connections.add(1, ordering: .relaxed)
                Thread.detachNewThread { Self.serve(connection, log: log, answer: answer) }
            }
            close(listener)
        }
    }

    deinit {
        log.isStopped.store(true, ordering: .relaxed)
    }

    private static func waitForInput(on descriptor: Int32, log: Log) -> Bool {
        var watched = pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
        while !log.isStopped.load(ordering: .relaxed) {
            if poll(&watched, 1, 50) > 0 { return true }
        }
        return false
    }

    private static func serve(_ connection: Int32, log: Log, answer: (String) -> Reply) {
        defer {
            shutdown(connection, Int32(SHUT_RDWR))
            close(connection)
        }

        var received: [UInt8] = []
        var chunk = [UInt8](repeating: 0, count: 1 << 16)
        while waitForInput(on: connection, log: log) {
            let count = read(connection, &chunk, chunk.count)
            guard count > 0 else { return }
            received += chunk[..<count]
            guard isWhole(received) else { continue }

            let request = String(decoding: received, as: UTF8.self)
            received = []
            log.requests.withLock { $0.append(request) }

            let reply = answer(request)
            _ = send(connection, reply.bytes, reply.bytes.count, Int32(MSG_NOSIGNAL))
            if reply.closes { return }
        }
    }

    /// What is not HTTP, such as the start of TLS, counts as whole.
    private static func isWhole(_ request: [UInt8]) -> Bool {
        guard request[0] > 0x20 else { return true }
        guard let gap = request.firstRange(of: Array("\r\n\r\n".utf8)) else { return false }

        let lines = String(decoding: request[..<gap.lowerBound], as: UTF8.self).split(separator: "\r\n")
        let length = lines.first { $0.hasPrefix("Content-Length: ") }.flatMap { Int($0.drop { !$0.isNumber }) }
        return request.count >= gap.upperBound + (length ?? 0)
    }
}
