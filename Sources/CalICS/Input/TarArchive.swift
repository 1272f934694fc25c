import CalSupport

/// Reads files out of a .tar archive in memory, which is what a .tgz unpacks to.
enum TarArchive {
    private static let blockSize: Int = 512

    // The fields of the block before each file.
    private static let nameField: Range<Int> = 0..<100
    private static let sizeField: Range<Int> = 124..<136
    private static let kindField: Range<Int> = 156..<157
    private static let signatureField: Range<Int> = 257..<262
    private static let folderField: Range<Int> = 345..<500

    static func isArchive(_ bytes: [UInt8]) -> Bool {
        bytes.count >= blockSize && bytes[signatureField].elementsEqual("ustar".utf8) && bytes[nameField].contains(0)
    }

    /// The wanted files, named by their paths, in order.
    static func extract(from file: LoadedFile, where isWanted: (String) -> Bool) throws(ICSError) -> [LoadedFile] {
        var members: [LoadedFile] = []
        var rest = file.bytes[...]
        var longPath: String?

        // A block of zeros ends the archive.
        while rest.first != 0 {
            let header = Array(rest.prefix(blockSize))
            guard header.count == blockSize, let size = Int(text(header[sizeField]).trimmed, radix: 8),
                (0...rest.count - blockSize).contains(size)
            else { throw ICSError.damagedArchive(file.name) }

            let content = rest.dropFirst(blockSize).prefix(size)
            let blockCount = 1 + (size + blockSize - 1) / blockSize
            rest = rest.dropFirst(blockCount * blockSize)

            let path = longPath.take() ?? path(in: header)
            switch text(header[kindField]) {
            case "L": longPath = text(content)
            case "x": longPath = extendedPath(in: content)
            case "0", "":
                if isWanted(path) {
                    members.append(LoadedFile(name: path, bytes: Array(content)))
                }
            default: break
            }
        }
        return members.sorted { $0.name < $1.name }
    }

    private static func path(in header: [UInt8]) -> String {
        let folder = text(header[folderField])
        guard !folder.isEmpty else { return text(header[nameField]) }
        return folder + "/" + text(header[nameField])
    }

    /// An extended header has lines such as `30 path=a/long/name.ics`.
    private static func extendedPath(in header: ArraySlice<UInt8>) -> String? {
        let key = " path=".utf8
        for line in header.split(separator: .lineFeed) {
            let record = line.drop(while: \.isDigit)
            if record.starts(with: key) {
                return String(utf8: record.dropFirst(key.count))
            }
        }
        return nil
    }

    private static func text(_ field: ArraySlice<UInt8>) -> String {
        String(utf8: field.prefix { $0 != 0 })
    }
}
