-- A printed text, with its value, unit and fault as a text field.
select printed, part, null, null from picked
