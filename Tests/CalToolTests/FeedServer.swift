import Foundation
import Synchronization
import Testing

/// Answers every request on a loopback port with `Calendars.work`, and keeps the requests.
final class FeedServer: Sendable {
    /// `127.0.0.1:PORT`.
    let host: String
    private let listener: Int32
    private let received: Mutex<[String]> = Mutex([])
    private let isStalling: Atomic<Bool> = Atomic(false)
    private let hasStalled: DispatchSemaphore = DispatchSemaphore(value: 0)

    init() throws {
        let listener = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_addr.s_addr = inet_addr("127.0.0.1")

        var size = socklen_t(MemoryLayout<sockaddr_in>.size)
        let isListening = withUnsafeMutablePointer(to: &address) { pointer in
            pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) { address in
                bind(listener, address, size) == 0 && getsockname(listener, address, &size) == 0
                    && listen(listener, 8) == 0
            }
        }
        try #require(isListening)

        self.listener = listener
        host = "127.0.0.1:\(UInt16(bigEndian: address.sin_port))"
        Thread.detachNewThread { self.serve() }
    }

    var url: String { "http://\(host)/SECRET.ics" }
    var requests: [String] { received.withLock { $0 } }

    /// From now on it answers nothing, and holds each connection until the client gives up.
    func stall() {
        isStalling.store(true, ordering: .releasing)
    }

    func waitForStalledRequest() throws {
        try #require(hasStalled.wait(timeout: .now() + .seconds(60)) == .success)
    }

    func stop() {
        shutdown(listener, Int32(SHUT_RDWR))
    }

    private func serve() {
        defer { close(listener) }

        while case let connection = accept(listener, nil, nil), connection >= 0 {
            defer { close(connection) }

            let request = head(from: connection)
            received.withLock { $0.append(request) }

            guard !isStalling.load(ordering: .acquiring) else {
                hasStalled.signal()
                _ = head(from: connection)
                continue
            }

            let feed = Calendars.work
            let answer = "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: \(feed.utf8.count)\r\n\r\n\(feed)"
            send(connection, answer, answer.utf8.count, Int32(MSG_NOSIGNAL))
        }
    }

    private func head(from connection: Int32) -> String {
        var bytes: [UInt8] = []
        var byte: UInt8 = 0
        while !bytes.suffix(4).elementsEqual("\r\n\r\n".utf8), read(connection, &byte, 1) == 1 {
            bytes.append(byte)
        }
        return String(decoding: bytes, as: UTF8.self)
    }
}
