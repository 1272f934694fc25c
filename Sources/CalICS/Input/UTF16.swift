import CalSupport

extension [UInt8] {
    /// The file as UTF-8, if it is UTF-16.
    var convertedFromUTF16: [UInt8]? {
        guard let order = ByteOrder(ofUTF16: self) else { return nil }
        let units = stride(from: 0, to: count - 1, by: 2).lazy.map { order.unit(self[$0], self[$0 + 1]) }

        var converted: [UInt8] = []
        converted.reserveCapacity(count / 2)
        _ = transcode(units.makeIterator(), from: UTF16.self, to: UTF8.self, stoppingOnError: false) {
            converted.append($0)
        }
        return converted
    }
}

private enum ByteOrder {
    case littleEndian, bigEndian

    /// UTF-16 shows by its mark, or by the zero beside each of its first two letters.
    init?(ofUTF16 bytes: [UInt8]) {
        guard bytes.count >= 4 else { return nil }

        if bytes.starts(with: [0xFF, 0xFE]) || (bytes[0].isLetter && bytes[1] == 0 && bytes[3] == 0) {
            self = .littleEndian
        } else if bytes.starts(with: [0xFE, 0xFF]) || (bytes[1].isLetter && bytes[0] == 0 && bytes[2] == 0) {
            self = .bigEndian
        } else {
            return nil
        }
    }

    func unit(_ first: UInt8, _ second: UInt8) -> UInt16 {
        switch self {
        case .littleEndian: UInt16(second) << 8 | UInt16(first)
        case .bigEndian: UInt16(first) << 8 | UInt16(second)
        }
    }
}
