"""The resolvers of Ng's talk "Beyond OntoNotes Coreference". See docs/talk.md."""
