import CalSupport

/// Reads what ``ByteWriter`` wrote. It trusts nothing, since the file may be damaged.
struct ByteReader {
    let zones: ZoneTable
    private let bytes: UnsafeRawBufferPointer
    private var position: Int = 0

    init(_ bytes: UnsafeRawBufferPointer, zones: ZoneTable) {
        self.bytes = bytes
        self.zones = zones
    }

    var damaged: StoreError { .damaged(zones.path, "a record cannot be read") }

    var isAtEnd: Bool { position == bytes.count }

    func requireEnd() throws(StoreError) {
        guard isAtEnd else { throw damaged }
    }

    @inline(__always)
    mutating func integer() throws(StoreError) -> Int {
        // Most numbers are flags and lengths, which take one byte.
        guard position < bytes.count, bytes[position] < 0x80 else { return try integerOfAnyLength() }

        let zigzag = Int(bytes[position])
        position += 1
        return (zigzag >> 1) ^ -(zigzag & 1)
    }

    private mutating func integerOfAnyLength() throws(StoreError) -> Int {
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
        try String(utf8: take(integer()))
    }

    mutating func blob() throws(StoreError) -> [UInt8] {
        try Array(take(integer()))
    }

    mutating func optionalText() throws -> String? {
        try optional { try $0.text() }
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
