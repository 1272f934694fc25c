import CResolv
import CalSupport
import Foundation

/// What the DNS says of a service (RFC 2782 and RFC 6764).
struct ServiceRecords: Sendable {
    struct Server: Sendable {
        let priority: Int
        let weight: Int
        let port: Int
        let host: String
    }

    var servers: [Server] = []
    /// The strings of its TXT records, such as `path=/dav`.
    var texts: [String] = []
}

extension ServiceRecords {
    /// Asks the system's resolver, and waits for it. A name that cannot be looked up has no records.
    init(lookingUp name: String) {
        self.init()
        Self.forEachRecord(of: name, type: ns_t_srv) { message, data in
            var host = [CChar](repeating: 0, count: Int(NS_MAXDNAME))
            guard data.count > 6, let start = data.baseAddress,
                dn_expand(message._msg, message._eom, start + 6, &host, NS_MAXDNAME) > 0
            else { return }

            let numbers = (0..<3).map { Int(ns_get16(start + 2 * $0)) }
            let name = String(utf8: host.prefix { $0 != 0 }.map(UInt8.init(bitPattern:)))
            servers.append(Server(priority: numbers[0], weight: numbers[1], port: numbers[2], host: name.lowercased()))
        }
        guard !servers.isEmpty else { return }

        Self.forEachRecord(of: name, type: ns_t_txt) { _, data in
            var rest = data[...]
            while let length = rest.popFirst() {
                texts.append(String(utf8: rest.prefix(Int(length))))
                rest = rest.dropFirst(Int(length))
            }
        }
    }

    /// Where the calendars of a mail domain are, the preferred server first. With no record, it is the domain itself.
    ///
    /// Anyone on the way can forge the DNS, so a server outside the domain is named in an error, and gets no login.
    func addresses(of domain: String) throws(SyncError) -> [Address] {
        let offered = servers.filter { !["", "."].contains($0.host) }.sorted {
            ($0.priority, $1.weight) < ($1.priority, $0.weight)
        }
        let path = texts.first { $0.hasPrefix("path=/") }?.dropFirst("path=".count) ?? ""
        let addresses = offered.compactMap { try? Address("https://\($0.host):\($0.port)\(path)") }
        guard let first = addresses.first else { return [try Address(domain)] }

        let own = addresses.filter { ".\($0.host)".hasSuffix(".\(domain)") }
        guard !own.isEmpty else {
            throw SyncError(
                .login,
                "\(domain) names \(first.host) as its calendar server, where the login is not sent; "
                    + "if you trust that host, give \(first.url.absoluteString) and your user")
        }
        return own
    }

    private static func forEachRecord(
        of name: String, type: ns_type, _ body: (ns_msg, UnsafeBufferPointer<UInt8>) -> Void
    ) {
        withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 1 << 16) { answer in
            let length = res_query(
                name, Int32(ns_c_in.rawValue), Int32(type.rawValue), answer.baseAddress, Int32(answer.count))
            var message = ns_msg()
            guard length > 0, ns_initparse(answer.baseAddress, min(length, Int32(answer.count)), &message) == 0 else {
                return
            }

            var record = ns_rr()
            var index: Int32 = 0
            while ns_parserr(&message, ns_s_an, index, &record) == 0 {
                if record.type == type.rawValue {
                    body(message, UnsafeBufferPointer(start: record.rdata, count: Int(record.rdlength)))
                }
                index += 1
            }
        }
    }
}
