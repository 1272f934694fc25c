/// Where the fields of a .zip archive's records are.
enum ZipFormat {
    /// An unsigned little-endian number inside a record.
    struct Field {
        let offset: Int
        let size: Int
    }

    /// The first field of every record, which says what it is.
    static let signature: Field = Field(offset: 0, size: 4)
    /// What stands before the first file of an archive that was to be split, even if it needed only one piece.
    static let splitMarkers: [Int] = [0x0807_4B50, 0x3030_4B50]
    /// A 32-bit field with this value has its real value in a ZIP64 record.
    static let overflowMark: Int = 0xFFFF_FFFF

    /// Of a 64-bit number the low six bytes are read, so that sums of them cannot overflow.
    static func wideField(at offset: Int) -> Field {
        Field(offset: offset, size: 6)
    }

    /// The last record, which only a comment may follow.
    enum Trailer {
        static let signature: Int = 0x0605_4B50
        static let longestLength: Int = 22 + 0xFFFF
        static let entryCount: Field = Field(offset: 10, size: 2)
        /// A higher count may be the mark of one that did not fit.
        static let highestSureCount: Int = 0xFFFE
        static let directoryOffset: Field = Field(offset: 16, size: 4)
        /// In the ZIP64 locator, which stands right before the trailer.
        static let wideTrailerOffset: Field = wideField(at: -12)
    }

    enum WideTrailer {
        static let directoryOffset: Field = wideField(at: 48)
    }

    /// One file's record in the directory. Its path, extra fields and comment follow it.
    enum DirectoryEntry {
        static let signature: Int = 0x0201_4B50
        static let length: Int = 46
        static let flags: Field = Field(offset: 8, size: 2)
        static let encryptedFlag: Int = 1
        static let method: Field = Field(offset: 10, size: 2)
        static let checksum: Field = Field(offset: 16, size: 4)
        static let packedSize: Field = Field(offset: 20, size: 4)
        static let size: Field = Field(offset: 24, size: 4)
        static let pathLength: Field = Field(offset: 28, size: 2)
        static let extraLength: Field = Field(offset: 30, size: 2)
        static let commentLength: Field = Field(offset: 32, size: 2)
        static let headerOffset: Field = Field(offset: 42, size: 4)
    }

    /// The head of an extra field. Its data follows it.
    enum ExtraField {
        static let length: Int = 4
        static let kind: Field = Field(offset: 0, size: 2)
        static let dataLength: Field = Field(offset: 2, size: 2)
        /// The kind whose data are the numbers that did not fit, each of ``wideNumberLength`` bytes.
        static let wideNumbers: Int = 1
        static let wideNumberLength: Int = 8
    }

    /// The record before a file's data. Its path and extra fields follow it.
    enum FileHeader {
        static let signature: Int = 0x0403_4B50
        static let length: Int = 30
        static let pathLength: Field = Field(offset: 26, size: 2)
        static let extraLength: Field = Field(offset: 28, size: 2)
    }

    enum Method: Int {
        case stored = 0
        case deflated = 8
    }
}
