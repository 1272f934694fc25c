import CalSupport

/// Collects an answer from libcurl's callbacks. Each of them returns whether the transfer may go on.
final class CurlReception {
    private static let mostHeaderBytes: Int = 1 << 20

    private(set) var headers: [String: String] = [:]
    private(set) var body: [UInt8] = []
    private(set) var isTooLarge: Bool = false

    private let sizeLimit: Int
    private var headerBytes: Int = 0
    private var lastHeaderName: String?
    private var traffic: Int64 = 0
    private var lastSignOfLife: SuspendingClock.Instant = .now

    init(sizeLimit: Int) {
        self.sizeLimit = sizeLimit
    }

    static func at(_ context: UnsafeRawPointer) -> CurlReception {
        Unmanaged<CurlReception>.fromOpaque(context).takeUnretainedValue()
    }

    var silence: Duration { lastSignOfLife.duration(to: .now) }

    func take(body chunk: UnsafeRawBufferPointer) -> Bool {
        let count = body.count + chunk.count
        guard count <= sizeLimit else { return refuse() }

        if count > body.capacity {
            let capacity = min(2 * count, sizeLimit)
            guard Memory.hasRoom(for: capacity) else { return refuse() }
            body.reserveCapacity(capacity)
        }
        body += chunk
        return true
    }

    func take(header bytes: UnsafeRawBufferPointer) -> Bool {
        lastSignOfLife = .now
        headerBytes += bytes.count
        guard headerBytes <= Self.mostHeaderBytes else { return refuse() }

        let line = Array(bytes.prefix { !$0.isLineEnd })
        if line.starts(with: "HTTP/".utf8) {
            // What came before was an interim answer or a Digest challenge.
            headers = [:]
            lastHeaderName = nil
        } else if line.first?.isBlank == true, let lastHeaderName {
            headers[lastHeaderName, default: ""] += " " + String(utf8: line.trimmed)
        } else if let colon = line.firstIndex(of: UInt8(ascii: ":")) {
            let name = String(utf8: line[..<colon]).asciiLowercased
            add(String(utf8: line[(colon + 1)...].trimmed), to: name)
            lastHeaderName = name
        }
        return true
    }

    /// The bytes on the wire count too, since a packed stream can go on without unpacking to anything.
    func note(received: Int64, sent: Int64) -> Bool {
        if received &+ sent != traffic {
            traffic = received &+ sent
            lastSignOfLife = .now
        }

        guard received - Int64(Self.mostHeaderBytes) <= sizeLimit else { return refuse() }
        return true
    }

    private func add(_ value: String, to name: String) {
        guard let earlier = headers[name], earlier != value else {
            headers[name] = value
            return
        }
        headers[name] = "\(earlier), \(value)"
    }

    private func refuse() -> Bool {
        isTooLarge = true
        return false
    }
}
