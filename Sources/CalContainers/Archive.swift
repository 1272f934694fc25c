import CalSupport
import Foundation

#if Archives
    import CArchive
#endif

/// Reads files out of a zip or tar archive in memory. Nothing is written to disk, so their paths can do no harm.
package enum Archive {
    package struct Member {
        package let path: String
        package let bytes: [UInt8]
    }

    /// The wanted files, sorted by path. Their stated sizes are checked before any is unpacked, and then enforced.
    package static func members(of archive: [UInt8], maxSize: Int, where isWanted: (String) -> Bool)
        throws(ContainerError) -> [Member]
    {
        #if Archives
            // libarchive takes a zip file with no entries for a damaged one.
            guard !archive.starts(with: ContainerFormat.emptyZipSignature.utf8) else { return [] }

            var room = maxSize
            try ArchiveEntry.forEach(in: archive, where: isWanted) { entry throws(ContainerError) in
                guard (0...room).contains(entry.size) else { throw .tooLarge }
                room -= entry.size
            }
            guard Memory.hasRoom(for: maxSize - room) else { throw .outOfMemory }

            var members: [Member] = []
            try ArchiveEntry.forEach(in: archive, where: isWanted) { entry throws(ContainerError) in
                members.append(Member(path: entry.path, bytes: try entry.contents()))
            }
            return members.sorted { $0.path < $1.path }
        #else
            throw .missingTrait("Archives")
        #endif
    }
}

#if Archives
    /// The entry that libarchive has just read the header of.
    private struct ArchiveEntry {
        let reader: OpaquePointer
        let header: OpaquePointer
        let path: String

        var size: Int { Int(archive_entry_size(header)) }

        static func forEach(
            in archive: [UInt8], where isWanted: (String) -> Bool, body: (ArchiveEntry) throws(ContainerError) -> Void
        ) throws(ContainerError) {
            // libarchive gives paths in the thread's locale, and none at all for one that does not fit into it.
            let utf8Locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", nil)
            let callersLocale = uselocale(utf8Locale)
            defer {
                uselocale(callersLocale)
                _ = utf8Locale.map(freelocale)
            }

            guard let reader = archive_read_new() else { throw .outOfMemory }
            defer { archive_read_free(reader) }

            // No filter is enabled, since some run other programs. The seekable reader needs a zip's directory,
            // and so refuses one that is cut off.
            let isZip = ContainerFormat(of: archive) == .zip
            _ = isZip ? archive_read_support_format_zip_seekable(reader) : archive_read_support_format_tar(reader)

            try archive.withUnsafeBufferPointer { bytes throws(ContainerError) in
                guard archive_read_open_memory(reader, bytes.baseAddress, bytes.count) == ARCHIVE_OK else {
                    throw .damaged
                }
                while let entry = try next(from: reader) {
                    // No checksum covers the type of a zip's entry, so only its path tells a folder.
                    let isFile = isZip ? !entry.path.hasSuffix("/") : archive_entry_filetype(entry.header) == S_IFREG
                    if isFile, isWanted(entry.path) {
                        try body(entry)
                    }
                }
            }

            // libarchive does not miss the block of zeros that ends a tar archive.
            guard isZip || archive_filter_bytes(reader, 0) > archive_read_header_position(reader) else {
                throw .damaged
            }
        }

        private static func next(from reader: OpaquePointer) throws(ContainerError) -> ArchiveEntry? {
            var header: OpaquePointer?
            let status = archive_read_next_header(reader, &header)
            if status == ARCHIVE_EOF { return nil }

            // A warning is about metadata, such as an owner's name.
            guard status == ARCHIVE_OK || status == ARCHIVE_WARN, let header, let path = archive_entry_pathname(header)
            else { throw .damaged }
            return ArchiveEntry(reader: reader, header: header, path: String(cString: path))
        }

        func contents() throws(ContainerError) -> [UInt8] {
            guard archive_entry_is_encrypted(header) == 0 else { throw .encrypted }
            guard hasUsualCompression else { throw .unsupportedCompression }

            // Asking for one byte more makes libarchive reach the end, where it compares the checksum.
            var bytes = [UInt8](repeating: 0, count: size + 1)
            guard archive_read_data(reader, &bytes, size + 1) == size else { throw .damaged }
            bytes.removeLast()
            return bytes
        }

        /// Keeps a stranger's file away from libarchive's other decompressors. Only the format's name tells the method.
        private var hasUsualCompression: Bool {
            let format = String(cString: archive_format_name(reader))
            return !format.hasPrefix("ZIP") || format.hasSuffix("(deflation)") || format.hasSuffix("(uncompressed)")
        }
    }
#endif
