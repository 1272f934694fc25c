import CalSupport

#if Mail
    import CGMime
#endif

/// The text or an attachment of a mail.
package struct MailPart {
    /// Such as `text/calendar`, in lower case.
    package let type: String
    package let charset: String?
    /// Decoded from base64 or quoted-printable, but still in its charset.
    package let bytes: [UInt8]
    /// Where in the file it starts. For a part of an encoded attachment, that is where the attachment starts.
    package let offset: Int
    /// The `To` and `Cc` headers of its mail.
    package fileprivate(set) var recipients = ""

    /// The parts of a mail or an mbox, and of the mails that are forwarded or attached, but for HTML and images.
    ///
    /// - Parameters:
    ///   - file: The mail or mbox.
    ///   - maxSize: The most bytes that all parts together may have.
    ///   - maxDepth: How deep parts may be nested.
    package static func all(in file: [UInt8], maxSize: Int, maxDepth: Int) throws(ContainerError) -> [MailPart] {
        #if Mail
            var reader = MailReader(room: maxSize, maxDepth: maxDepth)
            try reader.read(file, depth: 0, outerOffset: nil)
            return reader.parts
        #else
            throw .missingTrait("Mail")
        #endif
    }
}

#if Mail
    enum GMime {
        private static let initialization: Void = g_mime_init()

        /// Must come before any other call of GMime.
        static func initialize() {
            initialization
        }
    }

    private struct MailReader {
        /// GMime needs over a kilobyte for each part, however small.
        private static let maxBoundaries = 100_000
        /// GMime recurses for each colon in a list of addresses, until the stack overflows.
        private static let maxAddressColons = 256
        private static let addressHeaders: Set = ["from", "sender", "reply-to", "to", "cc", "bcc"]

        /// How many more bytes may be decoded.
        var room: Int
        let maxDepth: Int
        var parts: [MailPart] = []

        /// `outerOffset` is where an attachment stands, if `file` is its content.
        mutating func read(_ file: [UInt8], depth: Int, outerOffset: Int?) throws(ContainerError) {
            GMime.initialize()

            for message in Self.messages(in: file.mailStart) {
                guard Self.isSafeToParse(message) else { throw .tooComplex }

                let stream = message.withUnsafeBytes { g_mime_stream_mem_new_with_buffer($0.baseAddress, $0.count) }
                defer { g_object_unref(stream) }
                let parser = g_mime_parser_new_with_stream(stream)
                defer { g_object_unref(parser) }
                guard let root = g_mime_parser_construct_part(parser, nil) else { throw .damaged }
                defer { g_object_unref(root) }

                let firstPart = parts.count
                try collect(root, depth: depth) { outerOffset ?? message.startIndex + $0 }

                let headers = ["To", "Cc"].compactMap { (name: String) in
                    g_mime_object_get_header(root, name).map { String(cString: $0) }
                }
                let recipients = headers.joined(separator: ",")
                for index in firstPart..<parts.count {
                    parts[index].recipients = recipients
                }
            }
        }

        /// GMime's own mbox mode cuts a message at any line that starts with "From ", and drops the rest of the file.
        private static func messages(in file: ArraySlice<UInt8>) -> [ArraySlice<UInt8>] {
            guard file.isAtMboxSeparator else { return [file] }
            var rest = file
            _ = rest.popMailLine()

            var messages: [ArraySlice<UInt8>] = []
            var start = rest.startIndex
            var followsBlankLine = false
            while let line = rest.popMailLine() {
                if followsBlankLine, line.isAtMboxSeparator,
                    ContainerFormat.startsWithMailHeaders(file[line.startIndex...])
                {
                    messages.append(file[start..<line.startIndex])
                    start = rest.startIndex
                }
                followsBlankLine = line.isEmpty
            }
            return messages + [file[start...]]
        }

        private static func isSafeToParse(_ message: ArraySlice<UInt8>) -> Bool {
            var rest = message
            var boundaryCount = 0
            var isInAddresses = false
            var colonCount = 0
            while let line = rest.popMailLine() {
                if line.first?.isBlank != true {
                    isInAddresses = line.headerName.map(addressHeaders.contains) == true
                    colonCount = 0
                }
                if isInAddresses {
                    colonCount += line.count { $0 == ":" }
                }
                if line.starts(with: "--".utf8) {
                    boundaryCount += 1
                }
                guard colonCount <= maxAddressColons, boundaryCount <= maxBoundaries else { return false }
            }
            return true
        }

        /// `offsetInFile` translates an offset in the message that `object` belongs to.
        private mutating func collect(
            _ object: UnsafeMutablePointer<GMimeObject>?, depth: Int, offsetInFile: (Int) -> Int
        ) throws(ContainerError) {
            guard depth <= maxDepth else { throw .tooDeep }

            if let multipart = calkit_as_multipart(object) {
                for index in 0..<g_mime_multipart_get_count(multipart) {
                    let child = g_mime_multipart_get_part(multipart, index)
                    try collect(child, depth: depth + 1, offsetInFile: offsetInFile)
                }
            } else if let forwarded = calkit_as_message_part(object)?.pointee.message {
                try collect(g_mime_message_get_mime_part(forwarded), depth: depth + 1, offsetInFile: offsetInFile)
            } else if let part = MailPart(object, offsetInFile: offsetInFile) {
                room -= part.bytes.count
                guard room >= 0 else { throw .tooLarge }

                // An attachment is known by what it holds, since its type and name are often wrong.
                if ContainerFormat(of: part.bytes) == .mail {
                    try read(part.bytes, depth: depth + 1, outerOffset: part.offset)
                } else {
                    parts.append(part)
                }
            }
        }
    }

    extension MailPart {
        /// Gives `nil` for HTML, an image, or a part with no content.
        fileprivate init?(_ object: UnsafeMutablePointer<GMimeObject>?, offsetInFile: (Int) -> Int) {
            guard let content = calkit_as_part(object)?.pointee.content,
                let contentType = g_mime_object_get_content_type(object)?.pointee
            else { return nil }

            type = "\(String(cString: contentType.type))/\(String(cString: contentType.subtype))".lowercased()
            guard type != "text/html", !type.hasPrefix("image/") else { return nil }

            charset = g_mime_object_get_content_type_parameter(object, "charset").map { String(cString: $0) }
            offset = offsetInFile(Int(content.pointee.stream.pointee.bound_start))

            let stream = g_mime_stream_mem_new()
            defer { g_object_unref(stream) }
            g_mime_data_wrapper_write_to_stream(content, stream)

            let decoded = calkit_as_memory_stream(stream).pointee.buffer.pointee
            bytes = Array(UnsafeBufferPointer(start: decoded.data, count: Int(decoded.len)))
        }
    }
#endif
