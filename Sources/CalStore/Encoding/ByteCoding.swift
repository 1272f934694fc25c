import CalSupport

/// Writes values as bytes. Numbers are zigzag varints; text, lists and optionals have their length first.
///
/// This is part of the store's format. ``ByteReader`` is its mirror.
struct ByteWriter {
    private(set) var bytes: [UInt8] = []
    /// The zones that are stored apart, because the tz database does not have them.
    var definedZones: [DefinedZone] = []

    mutating func put(_ number: Int) {
        // The sign goes into the lowest bit, so that small negative numbers are short too.
        var rest = UInt(bitPattern: number << 1 ^ number >> 63)
        while rest >= 0x80 {
            bytes.append(UInt8(rest & 0x7F) | 0x80)
            rest >>= 7
        }
        bytes.append(UInt8(rest))
    }

    mutating func put(_ flag: Bool) {
        put(flag ? 1 : 0)
    }

    mutating func put(_ text: String) {
        put(text.utf8.count)
        bytes += text.utf8
    }

    mutating func put(_ blob: [UInt8]) {
        put(blob.count)
        bytes += blob
    }

    /// Bytes as they are, without their length.
    mutating func put(raw: UnsafeRawBufferPointer) {
        bytes.append(contentsOf: raw)
    }

    mutating func put<Element>(_ list: [Element], each: (inout ByteWriter, Element) -> Void) {
        put(list.count)
        for element in list {
            each(&self, element)
        }
    }

    mutating func put<Wrapped>(_ optional: Wrapped?, some: (inout ByteWriter, Wrapped) -> Void) {
        put(optional != nil)
        if let optional {
            some(&self, optional)
        }
    }
}

/// Reads what ``ByteWriter`` wrote. It trusts nothing, since the file may be damaged.
struct ByteReader {
    let zones: ZoneTable
    private let bytes: UnsafeRawBufferPointer
    private var position = 0

    init(_ bytes: UnsafeRawBufferPointer, zones: ZoneTable) {
        self.bytes = bytes
        self.zones = zones
    }

    var damaged: StoreError { .damaged(zones.path, "a record cannot be read") }

    var isAtEnd: Bool { position == bytes.count }

    func requireEnd() throws(StoreError) {
        guard isAtEnd else { throw damaged }
    }

    mutating func integer() throws(StoreError) -> Int {
        var zigzag: UInt = 0
        var shift: UInt = 0
        while position < bytes.count {
            let byte = bytes[position]
            position += 1
            zigzag |= UInt(byte & 0x7F) << shift
            shift += 7

            let isLast = byte < 0x80
            if isLast {
                return Int(zigzag >> 1) ^ -Int(zigzag & 1)
            }
        }
        throw damaged
    }

    mutating func flag() throws(StoreError) -> Bool {
        try integer() != 0
    }

    mutating func text() throws(StoreError) -> String {
        try String(decoding: take(integer()), as: UTF8.self)
    }

    mutating func blob() throws(StoreError) -> [UInt8] {
        try Array(take(integer()))
    }

    mutating func optional<Wrapped>(_ some: (inout ByteReader) throws -> Wrapped) throws -> Wrapped? {
        guard try flag() else { return nil }
        return try some(&self)
    }

    mutating func list<Element>(_ each: (inout ByteReader) throws -> Element) throws -> [Element] {
        // Every element takes at least a byte.
        let count = try integer()
        try requireRoom(for: count)

        var elements: [Element] = []
        for _ in 0..<count {
            elements.append(try each(&self))
        }
        return elements
    }

    mutating func take(_ count: Int) throws(StoreError) -> UnsafeRawBufferPointer {
        try requireRoom(for: count)
        position += count
        return UnsafeRawBufferPointer(rebasing: bytes[position - count..<position])
    }

    private func requireRoom(for count: Int) throws(StoreError) {
        guard (0...bytes.count - position).contains(count) else { throw damaged }
    }
}

/// Shows whether stored values are still what was written. It guards against accident, and not against forgery.
struct Checksum: Sendable {
    private var hash = StableHash()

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
