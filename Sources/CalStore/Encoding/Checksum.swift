import CalSupport

/// Shows whether stored values are still what was written. It guards against accident, and not against forgery.
struct Checksum: Sendable {
    private var hash: StableHash = StableHash()

    init() {}

    init(_ bytes: [UInt8]) {
        hash.add(bytes)
    }

    init(_ bytes: UnsafeRawBufferPointer) {
        hash.add(bytes)
    }

    /// As SQLite can hold it.
    var value: Int { Int(truncatingIfNeeded: hash.value) }

    func adding(_ number: Int?) -> Checksum {
        var sum = self
        sum.hash.add(UInt64(truncatingIfNeeded: number ?? .min))
        return sum
    }

    func adding(_ text: String) -> Checksum {
        var sum = self
        sum.hash.add(text)
        return sum
    }

    func adding(_ bytes: [UInt8]) -> Checksum {
        var sum = self
        sum.hash.add(bytes)
        return sum
    }
}
