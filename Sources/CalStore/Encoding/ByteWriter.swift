/// Writes values as bytes. Numbers are zigzag varints; text, lists and optionals have their length first.
///
/// This is part of the store's format. ``ByteReader`` is its mirror.
struct ByteWriter {
    private(set) var bytes: [UInt8] = []
    /// The zones that are stored apart, because the tz database does not have them.
    var definedZones: [DefinedZone] = []

    init(capacity: Int = 0) {
        bytes.reserveCapacity(capacity)
    }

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
        var text = text
        text.withUTF8 { utf8 in
            put(utf8.count)
            bytes.append(contentsOf: utf8)
        }
    }

    mutating func put(_ blob: [UInt8]) {
        put(blob.count)
        bytes += blob
    }

    /// Bytes as they are, without their length.
    mutating func put(raw: UnsafeRawBufferPointer) {
        bytes.append(contentsOf: raw)
    }

    mutating func put(optional text: String?) {
        put(text) { $0.put($1) }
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
