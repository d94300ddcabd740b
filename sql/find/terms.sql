-- A piece of folded text to look for. jobs/query/find.py explains the columns.
create temp table terms as
select
    generate_subscripts($terms::varchar[], 1) as position,
    unnest($terms::varchar[]) as term,
    unnest($weights::double[]) as weight
