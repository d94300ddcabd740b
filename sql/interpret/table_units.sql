-- A table, with the scale and currency of the nearest statement that speaks for all of it.
with own as (
    select
        table_id,
        arg_min({scale: scale, share_scale: share_scale}, (distance, text))
            filter (scale is not null) as scales,
        arg_min(share_scale, (distance, text)) filter (scale is null) as own_share_scale,
        arg_min(currency, (distance, text)) filter (scale is not null) as currency
    from context_texts
    join stated_units using (text)
    group by table_id
),

-- Heights run on through the pages.
tops as (
    select doc_id, table_id, min(page) as page, min(page * 1e5::double + y0) as top
    from (select doc_id, fragment_id, page, y0 from parts)
    join (select doc_id, fragment_id, chain_id from chained_parts) using (doc_id, fragment_id)
    join whole_tables using (doc_id, chain_id)
    group by doc_id, table_id
),

statements as (
    select
        doc_id, page, page * 1e5::double + y0 as top, currency,
        {scale: scale, share_scale: share_scale} as scales,
        speaks_for_all(text) as says_all,
        is_unit_heading(text) as is_heading
    from statement_lines
    join stated_units using (text)
    where scale is not null and states_unit(text)
),

-- A heading's statement speaks for its whole section, unless a table follows at once.
scoped as (
    select
        statements.*,
        says_all or is_heading and coalesce(tops.top - statements.top > 80, true) as is_general
    from statements
    asof left join tops on tops.doc_id = statements.doc_id and tops.top >= statements.top
),

inherited as (
    select
        tops.table_id,
        -- A page's heading speaks for its page, and a general statement for all that follows.
        if(latest.page = tops.page, latest.scales, general.scales) as scales,
        if(latest.page = tops.page, latest.currency, general.currency) as currency,
        latest.page = tops.page as is_from_own_page
    from tops
    asof left join (from scoped where is_heading or is_general) as latest
        on latest.doc_id = tops.doc_id and latest.top <= tops.top
    asof left join (from scoped where is_general) as general
        on general.doc_id = tops.doc_id and general.top <= tops.top
),

-- The dollar that a document reports in, if it hardly names another.
dollars as (
    select doc_id, currency as reporting_dollar
    from statement_lines
    join stated_units using (text)
    where currency like '%D' and states_reporting_currency(text)
    group by doc_id, currency
    qualify count(*) > 0.8 * sum(count(*)) over (partition by doc_id)
),

-- A document that speaks more of Australia or Canada than of the United States may mean their $.
other_dollars as (
    select doc_id, '$' as unnamed_dollar
    from (
        select doc_id, text from statement_lines where page <= 2
        union all
        select doc_id, text from sheet_margins
    )
    group by doc_id
    having count_if(names_home_of_other_dollar(text)) > count_if(names_home_of_usd(text))
),

-- A statement may stand in the prose of a scan that was not read.
after_skipped as (
    select table_id
    from tops
    semi join (from pages where n_skipped > 0) as skipped
        on skipped.doc_id = tops.doc_id and skipped.page < tops.page
),

-- A scale is stated in words that are not known.
unread_scales as (
    select table_id
    from context_texts
    anti join (from stated_units where scale is not null) using (text)
    where length(text) < 120 and has_scale_word(text)
),

in_percent as (select table_id from context_texts where distance <= 5 and says_all_percent(text)),

largest as (
    select
        table_id,
        max(figure) filter (names_shares(column_name)) as most_shares,
        max(figure) filter (not names_shares(column_name)) as largest
    from (
        select table_id, column_name, max(abs(value))::double as figure
        from cells
        where page is not null
        group by all
    )
    group by table_id
),

stated as (
    select
        doc_id, table_id, number,
        coalesce(own.scales, inherited.scales) as scales,
        own.scales as own_scales,
        own_share_scale,
        own.currency as own_currency,
        own.scales is null as is_inherited,
        is_inherited and is_from_own_page is not true as is_distant,
        if(own.scales is null, inherited.currency, own.currency) as currency,
        -- "The following tables (in millions):" speaks for those that follow with no new sentence.
        count_if(own.scales is not null or has_sentence is not null or sheet is not null)
            over (partition by doc_id order by number) as series
    from grid_tables
    left join own using (table_id)
    left join inherited using (table_id)
    left join (
        select distinct table_id, true as has_sentence from nearby_lines
        where place < 0 and (ends_sentence(text) or length(text) > 80 and not is_bold)
    ) using (table_id)
),

carried as (
    select
        *,
        coalesce(scales, first(scales) over own_series) as carried_scales,
        if(scales is null, first(currency) over own_series, currency) as carried_currency,
        -- Where others state a scale, a table that states none may well have it too.
        max(scales.scale) over (partition by doc_id) > 1
            or table_id in (from after_skipped union from unread_scales) as may_be_scaled
    from stated
    window own_series as (partition by doc_id, series order by number)
)

select
    table_id,
    -- Figures that a distant statement would make trillions are more likely printed in full.
    is_distant and carried_scales.scale > 1
        and greatest(largest * carried_scales.scale, most_shares * carried_scales.share_scale) > 5e12
        as is_too_large,
    if(is_too_large, null, coalesce(carried_scales.scale, if(may_be_scaled, null, 1))) as scale,
    coalesce(
        own_share_scale,
        if(carried_scales is null or is_too_large, scale, carried_scales.share_scale)
    ) as share_scale,
    carried_currency as currency,
    own_currency,
    case
        when carried_currency like '%D' then carried_currency
        else coalesce(reporting_dollar, unnamed_dollar, 'USD')
    end as dollar,
    own_scales is null and table_id in (from in_percent) as is_in_percent,
    is_inherited and scale > 1 as is_inherited
from carried
left join largest using (table_id)
left join dollars using (doc_id)
left join other_dollars using (doc_id)
