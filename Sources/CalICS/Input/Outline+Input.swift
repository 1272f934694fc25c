extension Outline {
    /// Decodes an input and finds its outline.
    init(_ input: ICSInput) throws(ICSError) {
        if let failure = input.failure {
            throw failure
        }

        let file = try TextFile(name: input.name, bytes: input.bytes, encoding: input.encoding)
        do {
            try self.init(of: file)
        } catch {
            guard error.kind == .notACalendar, Mail.isMail(file.bytes) else { throw error }
            let message = "this is a mail with no calendar in it; save the whole invitation, or its .ics attachment"
            throw ICSError(.notACalendar, file: file.name, message)
        }

        for index in envelopes.indices {
            input.label?.add(to: &envelopes[index].properties)
        }
    }
}
